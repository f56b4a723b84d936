#include "commands/CompileDatabase.h"

#include "commands/CommandLine.h"
#include "commands/JsonReader.h"
#include "support/Encoding.h"
#include "support/InputError.h"
#include "support/Limits.h"
#include "support/Paths.h"

#include <llvm/ADT/StringExtras.h>

namespace layerlint {
namespace {

constexpr StringRef Regenerate = "generate the compile database again";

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
    Strings words = splitWords(rest, IsWindows || option.ends_with("Fo") ? CompilerFamily::Msvc
                                                                         : CompilerFamily::Gnu);
    return words.empty() ? "" : std::move(words.front());
  }
  return "";
}

class DatabaseReader {
public:
  DatabaseReader(StringRef path, StringRef text)
      : path(path), text(text), json(path, text, Regenerate) {}

  Expected<std::vector<DatabaseEntry>> read() {
    if (!text.ltrim().starts_with("["))
      return json.errorAtByte(text.ltrim().begin(),
                              "a compile database is a JSON array, and this is not one");
    if (!text.ends_with("]"))
      return json.errorAtByte(text.end(),
                              "the compile database is cut off, or text follows its end");
    std::vector<DatabaseEntry> entries;
    auto addEntry = [&](JsonReader::Value &object) {
      return readEntry(object, entries.emplace_back());
    };
    if (Error error = json.read([&](auto &array) { return json.forEachItem(array, addEntry); }))
      return error;
    return entries;
  }

private:
  Error readEntry(JsonReader::Value &object, DatabaseEntry &entry) {
    bool hasCommand = false;
    if (Error error = json.forEachField(object, [&](StringRef key, JsonReader::Value &value) {
          hasCommand = hasCommand || (key == "command" && JsonReader::isString(value));
          return readField(key, value, entry);
        }))
      return error;
    // Ninja gives a phony step an empty command.
    const bool isPhony = hasCommand && entry.command.empty();
    if (entry.file.empty() && !isPhony)
      return json.errorAtValue(object, "this entry has no \"file\"");
    if (entry.command.empty() && !isPhony)
      return json.errorAtValue(object, "this entry has no \"command\" or \"arguments\"");
    if (entry.output.empty())
      entry.output = outputInCommand(entry);
    if (IsWindows) {
      entry.file = internalPath(entry.file);
      entry.output = internalPath(entry.output);
    }
    entry.folder = joinPath(folderOf(path), entry.folder);
    return Error::success();
  }

  Error readField(StringRef key, JsonReader::Value &value, DatabaseEntry &entry) {
    if (key == "arguments" && JsonReader::isArray(value))
      return readArguments(value, entry);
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
      return json.skip(value);
    string->clear();
    return json.appendString(value, *string) ? Error::success() : json.skip(value);
  }

  Error readArguments(JsonReader::Value &array, DatabaseEntry &entry) {
    words.clear();
    Error error = json.forEachItem(array, [&](JsonReader::Value &word) -> Error {
      if (!json.appendString(word, words))
        return json.errorAtValue(word, "the \"arguments\" of this entry are not all strings");
      words += '\0';
      return Error::success();
    });
    entry.command = StringRef(words).rtrim('\0');
    entry.isSplit = true;
    return error;
  }

  StringRef path;
  StringRef text;
  JsonReader json;
  /// A buffer that is reused from entry to entry.
  std::string words;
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
