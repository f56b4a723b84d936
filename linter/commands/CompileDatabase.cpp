#include "commands/CompileDatabase.h"

#include "commands/CommandLine.h"
#include "support/Encoding.h"
#include "support/InputError.h"
#include "support/Limits.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/YAMLParser.h>

namespace layerlint {
namespace {

namespace yaml = llvm::yaml;

constexpr StringRef Regenerate = "generate the compile database again";

bool isString(const yaml::Node *node) {
  const auto *scalar = llvm::dyn_cast_or_null<yaml::ScalarNode>(node);
  return scalar != nullptr && scalar->getRawValue().starts_with("\"");
}

/// The value of a command's last `-o` or `/Fo`. To save time, only the command's end is split.
std::string outputInCommand(const DatabaseEntry &entry) {
  const char separator = entry.isSplit ? '\0' : ' ';
  for (const std::string &option : Strings{{'-', 'o', separator}, "/Fo", "-Fo"}) {
    const size_t start = entry.command.rfind(separator + option);
    if (start == std::string::npos)
      continue;
    const StringRef rest = StringRef(entry.command).substr(start + 1 + option.size());
    if (entry.isSplit)
      return rest.split('\0').first.str();
    Strings words =
        splitWords(rest, option.ends_with("Fo") ? CompilerFamily::Msvc : CompilerFamily::Gnu);
    return words.empty() ? "" : std::move(words.front());
  }
  return "";
}

/// Reads the JSON with LLVM's YAML parser, as Clang does. Unlike LLVM's JSON parser, it accepts
/// file names that are not UTF-8, knows the position of each value, and recurses only on request.
class DatabaseReader {
public:
  DatabaseReader(StringRef path, StringRef text)
      : path(path), text(text), stream(text, sources, /*ShowColors=*/false) {
    sources.setDiagHandler(&DatabaseReader::onSyntaxError, this);
  }

  Expected<std::vector<DatabaseEntry>> read() {
    if (!text.ltrim().starts_with("["))
      return errorAtByte(text.ltrim().begin(),
                         "a compile database is a JSON array, and this is not one");
    if (!text.ends_with("]"))
      return errorAtByte(text.end(), "the compile database is cut off, or text follows its end");
    std::vector<DatabaseEntry> entries;
    yaml::document_iterator document = stream.begin();
    Error error = readEntries(document->getRoot(), entries);
    if (!error && !syntaxError && ++document != stream.end())
      error = errorAtNode(*document->getRoot(), "text follows the end of the array");
    // After a syntax error, the parser makes up empty values, and complaints about them mislead.
    if (syntaxError) {
      llvm::consumeError(std::move(error));
      return errorAtByte(syntaxError->getLoc().getPointer(),
                         "invalid JSON: " + syntaxError->getMessage());
    }
    if (error)
      return error;
    return entries;
  }

private:
  static void onSyntaxError(const llvm::SMDiagnostic &diagnostic, void *context) {
    auto &reader = *static_cast<DatabaseReader *>(context);
    if (!reader.syntaxError)
      reader.syntaxError = diagnostic;
  }

  Error errorAtByte(const char *position, const Twine &cause) const {
    const size_t offset = std::clamp(position, text.begin(), text.end()) - text.begin();
    return errorAt({path.str(), lineAt(text, offset)}, cause, Regenerate);
  }

  Error errorAtNode(const yaml::Node &node, const Twine &cause) const {
    return errorAtByte(node.getSourceRange().Start.getPointer(), cause);
  }

  Error readEntries(yaml::Node *root, std::vector<DatabaseEntry> &entries) {
    auto *array = llvm::dyn_cast_or_null<yaml::SequenceNode>(root);
    if (array == nullptr)
      return errorAtByte(text.begin(), "text follows the end of the array");
    for (yaml::Node &node : *array)
      if (Error error = readEntry(node, entries.emplace_back()))
        return error;
    return Error::success();
  }

  Error readEntry(yaml::Node &node, DatabaseEntry &entry) {
    auto *object = llvm::dyn_cast<yaml::MappingNode>(&node);
    if (object == nullptr)
      return errorAtNode(node, "expected an entry, which starts with '{'");
    bool hasCommand = false;
    for (yaml::KeyValueNode &field : *object) {
      std::string key;
      if (!appendString(field.getKey(), key))
        return errorAtNode(field, "invalid JSON: expected a key in double quotes");
      hasCommand = hasCommand || (key == "command" && isString(field.getValue()));
      if (Error error = readField(key, field, entry))
        return error;
    }
    if (entry.file.empty() && !(hasCommand && entry.command.empty()))
      return errorAtNode(node, "this entry has no \"file\"");
    if (!hasCommand && entry.command.empty())
      return errorAtNode(node, "this entry has no \"command\" or \"arguments\"");
    if (entry.output.empty())
      entry.output = outputInCommand(entry);
    entry.folder = joinPath(folderOf(path), entry.folder);
    return Error::success();
  }

  Error readField(StringRef key, yaml::KeyValueNode &field, DatabaseEntry &entry) {
    yaml::Node *value = field.getValue();
    if (key == "arguments" && llvm::isa_and_nonnull<yaml::SequenceNode>(value))
      return readArguments(llvm::cast<yaml::SequenceNode>(*value), entry);
    std::string *string = nullptr;
    if (key == "directory")
      string = &entry.folder;
    else if (key == "file")
      string = &entry.file;
    else if (key == "output")
      string = &entry.output;
    else if (key == "command" && !entry.isSplit)
      string = &entry.command;
    if (string == nullptr)
      return skipValue(value, /*depth=*/1);
    string->clear();
    return appendString(value, *string) ? Error::success() : skipValue(value, /*depth=*/1);
  }

  Error readArguments(yaml::SequenceNode &array, DatabaseEntry &entry) {
    words.clear();
    for (yaml::Node &word : array) {
      if (!appendString(&word, words))
        return errorAtNode(word, "the \"arguments\" of this entry are not all strings");
      words += '\0';
    }
    entry.command = StringRef(words).rtrim('\0');
    entry.isSplit = true;
    return Error::success();
  }

  /// Passes over a value that layerlint has no use for. The parser's own `skip` would recurse
  /// without a limit, and accept words that are not JSON.
  Error skipValue(yaml::Node *value, size_t depth) {
    if (value == nullptr)
      return Error::success();
    if (depth > limits::Nesting)
      return errorAtNode(*value,
                         "this entry nests deeper than the limit of " + Twine(limits::Nesting));
    if (auto *array = llvm::dyn_cast<yaml::SequenceNode>(value)) {
      for (yaml::Node &item : *array)
        if (Error error = skipValue(&item, depth + 1))
          return error;
    } else if (auto *object = llvm::dyn_cast<yaml::MappingNode>(value)) {
      for (yaml::KeyValueNode &field : *object) {
        if (Error error = skipValue(field.getKey(), depth + 1))
          return error;
        if (Error error = skipValue(field.getValue(), depth + 1))
          return error;
      }
    } else if (auto *scalar = llvm::dyn_cast<yaml::ScalarNode>(value)) {
      const StringRef raw = scalar->getRawValue();
      if (!raw.starts_with("\"") && !llvm::expectedToOptional(llvm::json::parse(raw)))
        return errorAtNode(*value,
                           "invalid JSON: " + inQuotes(raw.take_front(40)) + " is no value");
    }
    return Error::success();
  }

  /// Returns false if `node` is not a JSON string.
  bool appendString(yaml::Node *node, std::string &out) {
    if (!isString(node))
      return false;
    const auto *scalar = llvm::cast<yaml::ScalarNode>(node);
    const StringRef raw = scalar->getRawValue();
    if (!raw.contains('\\')) {
      out += raw.drop_front().drop_back();
    } else if (auto json = raw.contains("\\u") ? llvm::expectedToOptional(llvm::json::parse(raw))
                                               : std::nullopt) {
      // YAML would not join the two `\u` escapes with which JSON writes a character above U+FFFF.
      out += json->getAsString().value_or("");
    } else {
      out += scalar->getValue(unescaped);
    }
    return true;
  }

  StringRef path;
  StringRef text;
  llvm::SourceMgr sources;
  yaml::Stream stream;
  std::optional<llvm::SMDiagnostic> syntaxError;
  /// Buffers that are reused from entry to entry.
  std::string words;
  llvm::SmallString<256> unescaped;
};

} // namespace

Strings DatabaseEntry::words() const {
  if (!isSplit)
    return splitCommand(command);
  SmallVector<StringRef, 64> parts;
  StringRef(command).split(parts, '\0');
  return {parts.begin(), parts.end()};
}

Expected<std::vector<DatabaseEntry>> readCompileDatabase(const Snapshot &snapshot, StringRef path) {
  std::string text;
  if (Error error = snapshot.readInto(path, limits::DatabaseBytes, text))
    return error;
  normalizeSource(text);
  if (StringRef(text).ltrim().empty())
    return errorAt({path.str()}, "the compile database is empty", Regenerate);
  Expected<std::vector<DatabaseEntry>> entries =
      DatabaseReader(path, StringRef(text).rtrim()).read();
  if (entries && entries->empty())
    return errorAt({path.str()}, "the compile database has no entries",
                   "generate it again; with bear, run `make clean` first");
  return entries;
}

DatabaseEntry makeEntry(const FlagSet &set, std::string file) {
  Strings words{"cc", "-c"};
  llvm::append_range(words, set.flags);
  return {.folder = set.folder,
          .file = std::move(file),
          .command = llvm::join(words, StringRef("\0", 1)),
          .isSplit = true};
}

} // namespace layerlint
