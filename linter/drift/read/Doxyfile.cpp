#include "drift/read/Doxyfile.h"

#include "support/Limits.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <llvm/ADT/StringExtras.h>

namespace layerlint {
namespace {

/// One value of a setting, without its quotes.
struct Word {
  std::string text;
  bool isQuoted = false;
};

/// One `KEY = values` or `KEY += values` line, with its continuation lines. The key is empty for
/// any other line, which is ignored as Doxygen ignores it.
struct Assignment {
  StringRef key;
  bool appends = false;
  std::vector<Word> words;
};

/// Consumes a backslash and the line end after it, if `text` starts with those.
bool consumeContinuation(StringRef &text) {
  StringRef rest = text;
  if (!rest.consume_front("\\"))
    return false;
  rest = rest.ltrim(" \t");
  if (!rest.empty() && !rest.consume_front("\n"))
    return false;
  text = rest;
  return true;
}

Word takeWord(StringRef &text) {
  Word word;
  for (bool inQuotes = false; !text.empty() && text.front() != '\n';) {
    if (!inQuotes && (StringRef(" \t,").contains(text.front()) || consumeContinuation(text)))
      break;
    if (text.consume_front("\"")) {
      inQuotes = !inQuotes;
      word.isQuoted = true;
      continue;
    }
    if (inQuotes && text.starts_with("\\\""))
      text = text.drop_front();
    word.text += text.front();
    text = text.drop_front();
  }
  return word;
}

Assignment takeAssignment(StringRef &text) {
  Assignment assignment;
  text = text.ltrim(" \t");
  const StringRef key =
      text.take_while([](char c) { return llvm::isAlnum(c) || c == '_' || c == '@'; });
  text = text.substr(key.size()).ltrim(" \t");
  assignment.appends = text.consume_front("+");
  if (text.consume_front("=")) {
    assignment.key = key;
    while (!(text = text.ltrim(" \t,")).empty() && text.front() != '\n' && text.front() != '#')
      if (Word word = takeWord(text); !word.text.empty())
        assignment.words.push_back(std::move(word));
  }
  text = text.split('\n').second;
  return assignment;
}

} // namespace

/// Applies the lines of a Doxyfile in order, following `@INCLUDE` and expanding variables.
class Doxyfile::Parser {
public:
  Parser(const Snapshot &snapshot, StringRef root, const Environment &environment)
      : snapshot(snapshot), root(root), environment(environment) {}

  Error parseFile(const std::string &path, size_t depth) {
    Expected<std::string> whole = snapshot.readText(path, limits::DoxyfileBytes);
    if (!whole)
      return whole.takeError();
    doxyfile.pathsRead.push_back(path);
    bytes += whole->size();
    unsigned line = 1;
    for (StringRef text = *whole; !text.empty();) {
      const StringRef before = text;
      const Assignment assignment = takeAssignment(text);
      if (Error error = apply(assignment, {path, line}, depth))
        return error;
      line += before.drop_back(text.size()).count('\n');
    }
    return Error::success();
  }

  Doxyfile doxyfile;

private:
  Error apply(const Assignment &assignment, const Location &location, size_t depth) {
    if (assignment.key.empty())
      return Error::success();
    if (assignment.key == "@INCLUDE")
      return assignment.words.empty() ? Error::success()
                                      : include(assignment.words.front().text, location, depth);
    const auto [entry, isNew] = doxyfile.settings.try_emplace(assignment.key);
    Setting &setting = entry->second;
    if (isNew || !assignment.appends)
      setting = {.extendsDefault = assignment.appends};
    setting.location = location;
    for (const Word &word : assignment.words) {
      const std::string value = expand(word.text, setting.lacksVariable);
      // Outside quotes, a variable can expand to several values.
      SmallVector<StringRef> parts;
      llvm::SplitString(value, parts, word.isQuoted ? "" : " \t");
      setting.values.insert(setting.values.end(), parts.begin(), parts.end());
    }
    if (bytes > limits::DoxyfileBytes)
      return errorAt(location, "with its variables and included files, the Doxyfile is larger than "
                               "the limit of " +
                                   Twine(limits::DoxyfileBytes / limits::MiB) + " MiB");
    return Error::success();
  }

  std::string expand(StringRef text, bool &lacksVariable) {
    std::string expanded;
    while (bytes <= limits::DoxyfileBytes) {
      const size_t start = text.find("$("), end = text.find(')', start);
      if (end == StringRef::npos)
        break;
      const std::optional<std::string> value = environment(text.slice(start + 2, end));
      lacksVariable = lacksVariable || !value;
      expanded.append(text.take_front(start)).append(value.value_or(""));
      bytes += value ? value->size() : 0;
      text = text.substr(end + 1);
    }
    return expanded.append(text);
  }

  /// Errors quote the file's name before expansion, since a variable's value may be a secret.
  Error include(StringRef written, const Location &location, size_t depth) {
    if (depth >= limits::Nesting || doxyfile.pathsRead.size() >= limits::IncludedFiles ||
        bytes > limits::DoxyfileBytes)
      return errorAt(location, "@INCLUDE is nested too deeply, or pulls in too much",
                     "look for a file that includes itself");
    bool lacksVariable = false;
    const std::string name = expand(written, lacksVariable);
    Strings folders{root.str()};
    for (const std::string &folder : doxyfile.list("@INCLUDE_PATH").take_front(limits::Nesting))
      folders.push_back(joinPath(root, folder));
    folders.emplace_back(folderOf(location.path));
    for (const std::string &folder : folders)
      if (const std::string path = snapshot.realPath(joinPath(folder, name));
          snapshot.kindOf(path) == EntryKind::File)
        return parseFile(path, depth + 1);
    return errorAt(location,
                   "the included file " + inQuotes(printable(written)) + " does not exist",
                   lacksVariable ? "set the variable that its name uses"
                                 : "relative paths in a Doxyfile start at the project's root");
  }

  const Snapshot &snapshot;
  StringRef root;
  const Environment &environment;
  /// The size of all text read and expanded so far, which is limited.
  size_t bytes = 0;
};

Expected<Doxyfile> Doxyfile::read(const Snapshot &snapshot, StringRef path, StringRef root,
                                  const Environment &environment) {
  Parser parser(snapshot, root, environment);
  if (Error error = parser.parseFile(path.str(), 0))
    return error;
  if (parser.doxyfile.settings.empty())
    return errorAt({path.str()}, "the file is not a Doxyfile: it has no line 'NAME = value'");
  return std::move(parser.doxyfile);
}

ArrayRef<std::string> Doxyfile::list(StringRef key) const {
  const auto found = settings.find(key);
  if (found == settings.end())
    return {};
  return found->second.values;
}

bool Doxyfile::flag(StringRef key, bool otherwise) const {
  const std::string value = list(key).empty() ? "" : StringRef(list(key).front()).lower();
  if (llvm::is_contained<StringRef>({"yes", "true", "1", "all"}, value))
    return true;
  return otherwise && !llvm::is_contained<StringRef>({"no", "false", "0", "none"}, value);
}

unsigned Doxyfile::number(StringRef key, unsigned otherwise) const {
  unsigned value = 0;
  return !list(key).empty() && llvm::to_integer(list(key).front(), value, 10) ? value : otherwise;
}

Location Doxyfile::locationOf(StringRef key) const {
  const auto found = settings.find(key);
  return found == settings.end() ? Location{pathsRead.front()} : found->second.location;
}

} // namespace layerlint
