#include "commands/CompileDatabase.h"

#include "commands/CommandLine.h"
#include "support/Encoding.h"
#include "support/InputError.h"
#include "support/Limits.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <llvm/Support/JSON.h>

namespace layerlint {
namespace {

constexpr StringRef Regenerate = "generate the compile database again";

/// The length of the JSON object at the start of `text`, or what is wrong with it.
Expected<size_t> measureObject(StringRef text) {
  size_t depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') {
      for (++at; at < text.size() && text[at] != '"'; ++at)
        if (text[at] == '\\')
          ++at;
    } else if (c == '{' || c == '[') {
      if (++depth > limits::Nesting)
        return failure("nests deeper than the limit of " + Twine(limits::Nesting));
    } else if ((c == '}' || c == ']') && --depth == 0) {
      return at + 1;
    }
  }
  return failure("is cut off");
}

/// Parses one entry at a time, so that an error has a line and memory stays small.
class DatabaseReader {
public:
  DatabaseReader(const Snapshot &snapshot, StringRef path, StringRef text, bool wasLatin1)
      : snapshot(snapshot), path(path), text(text), rest(text.ltrim()), wasLatin1(wasLatin1) {}

  Expected<std::vector<DatabaseEntry>> run() {
    if (rest.empty())
      return errorAt({path.str()}, "the compile database is empty", Regenerate);
    if (!consume("["))
      return errorHere("a compile database is a JSON array, and this is not one");
    std::vector<DatabaseEntry> entries;
    while (!consume("]")) {
      if (rest.empty())
        return errorHere("the compile database is cut off");
      Expected<DatabaseEntry> entry = readEntry();
      if (!entry)
        return entry.takeError();
      entries.push_back(std::move(*entry));
      if (!consume(",") && !rest.empty() && !rest.starts_with("]"))
        return errorHere("expected ',' or ']' after an entry");
    }
    if (!rest.empty())
      return errorHere("text follows the end of the array");
    if (entries.empty())
      return errorAt({path.str()}, "the compile database has no entries",
                     "generate it again; with bear, run `make clean` first");
    return entries;
  }

private:
  bool consume(StringRef token) {
    if (!rest.consume_front(token))
      return false;
    rest = rest.ltrim();
    return true;
  }

  Error errorHere(const Twine &cause, unsigned linesDown = 0) const {
    return errorAt({path.str(), lineAt(text, text.size() - rest.size()) + linesDown}, cause,
                   Regenerate);
  }

  /// LLVM words its errors as "[line:column, byte=n]: cause".
  Error syntaxError(Error error) const {
    const std::string message = causeOf(std::move(error));
    unsigned line = 1;
    StringRef(message).drop_front().split(':').first.getAsInteger(10, line);
    return errorHere("invalid JSON: " + StringRef(message).split("]: ").second, line - 1);
  }

  Expected<DatabaseEntry> readEntry() {
    if (!rest.starts_with("{"))
      return errorHere("expected an entry, which starts with '{'");
    Expected<size_t> length = measureObject(rest);
    if (!length)
      return errorHere("this entry " + causeOf(length.takeError()));
    Expected<llvm::json::Value> value = llvm::json::parse(rest.take_front(*length));
    if (!value)
      return syntaxError(value.takeError());
    Expected<DatabaseEntry> entry = convert(*value->getAsObject());
    rest = rest.drop_front(*length).ltrim();
    return entry;
  }

  Expected<DatabaseEntry> convert(const llvm::json::Object &object) const {
    DatabaseEntry entry{.folder = object.getString("directory").value_or("").str(),
                        .file = object.getString("file").value_or("").str(),
                        .output = object.getString("output").value_or("").str()};
    if (entry.file.empty())
      return errorHere("this entry has no \"file\"");
    if (const llvm::json::Array *arguments = object.getArray("arguments")) {
      for (const llvm::json::Value &argument : *arguments) {
        const std::optional<StringRef> word = argument.getAsString();
        if (!word)
          return errorHere("the \"arguments\" of this entry are not all strings");
        entry.arguments.push_back(word->str());
      }
    } else if (const std::optional<StringRef> command = object.getString("command")) {
      entry.arguments = splitCommand(*command);
    }
    if (entry.arguments.empty())
      return errorHere("this entry has no \"command\" or \"arguments\"");

    entry.folder = joinPath(folderOf(path), entry.folder);
    // The names on disk may be Latin-1 too.
    if (wasLatin1 && snapshot.kindOf(joinPath(entry.folder, entry.file)) != EntryKind::File) {
      for (std::string *word : {&entry.folder, &entry.file, &entry.output})
        *word = toLatin1(*word);
      for (std::string &word : entry.arguments)
        word = toLatin1(word);
    }
    return entry;
  }

  const Snapshot &snapshot;
  StringRef path;
  StringRef text;
  StringRef rest;
  bool wasLatin1;
};

} // namespace

Expected<std::vector<DatabaseEntry>> readCompileDatabase(const Snapshot &snapshot, StringRef path) {
  std::string text;
  if (Error error = snapshot.readInto(path, limits::DatabaseBytes, text))
    return error;
  normalizeSource(text);
  const bool wasLatin1 = !isUtf8(text);
  if (wasLatin1)
    text = toUtf8(text);
  return DatabaseReader(snapshot, path, text, wasLatin1).run();
}

} // namespace layerlint
