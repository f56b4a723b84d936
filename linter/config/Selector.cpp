#include "config/Selector.h"

#include "support/Limits.h"
#include "support/StandardHeaders.h"
#include "support/Words.h"
#include "workspace/Workspace.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/ADT/StringExtras.h>

namespace layerlint {
namespace {

Expected<Pattern> parseAnyPattern(const LocatedText &written, bool allowsGroups) {
  auto refuse = [&](const Twine &cause, const Twine &help = "") {
    return errorAt(written.location,
                   "the pattern " + inQuotes(StringRef(written.text).take_front(80)) + " " + cause,
                   help);
  };
  StringRef text = StringRef(written.text).trim();
  Pattern pattern{.isNegated = text.consume_front("!"), .location = written.location};
  pattern.text = (text = text.ltrim()).str();

  if (text.consume_front("<")) {
    if (!text.consume_back(">"))
      return refuse("has a '<' that is not closed");
    if (text.contains('<'))
      return refuse("names more than one header", "write a list, as in [\"<a.h>\", \"<b.h>\"]");
    pattern.kind = Pattern::Kind::Header;
  } else if (allowsGroups && text == "@std") {
    pattern.kind = Pattern::Kind::StandardHeaders;
    text = "**";
  } else if (text.consume_front(TargetPrefix)) {
    if (!allowsGroups)
      return refuse("names a CMake target, which only rules and groups can do",
                    "the files of a target are known only after the scan; name their folder");
    pattern.kind = Pattern::Kind::Target;
  } else if (allowsGroups && isGroupName(text)) {
    pattern.kind = Pattern::Kind::Group;
    return pattern;
  }
  if (text.empty())
    return refuse("is empty");
  if (text.contains('\\'))
    return refuse("has a backslash", "write / between folders, on every system");
  if (pattern.kind == Pattern::Kind::Path && allowsGroups &&
      (text.starts_with('/') || text.starts_with("../")))
    return refuse("does not start inside the root",
                  "paths are relative to the root, and <name> matches a header outside it");

  Expected<Glob> glob = Glob::parse(text);
  if (!glob)
    return llvm::handleErrors(
        glob.takeError(), [&](const InputError &error) { return refuse(error.cause, error.help); });
  pattern.glob = std::move(*glob);
  // <Windows.h> and <windows.h> are one header wherever it exists.
  if (pattern.kind == Pattern::Kind::Header)
    pattern.glob.ignoreCase();
  return pattern;
}

/// Evaluates selectors for one file. It remembers the result of each group, since groups that use
/// each other repeatedly would otherwise take exponential time.
struct SelectorEvaluator {
  bool isProjectFile;
  llvm::function_ref<bool(const Pattern &)> matchesGlob;
  llvm::SmallDenseMap<const Selector *, bool> groupResults{};

  bool selects(const Selector &selector) {
    auto anyMatches = [&](bool isNegated) {
      return llvm::any_of(selector, [&](const Pattern &pattern) {
        return pattern.isNegated == isNegated && matches(pattern);
      });
    };
    const bool isAdded =
        hasPlainPattern(selector) ? anyMatches(/*isNegated=*/false) : isProjectFile;
    return isAdded && !anyMatches(/*isNegated=*/true);
  }

  bool matches(const Pattern &pattern) {
    if (!pattern.group)
      return matchesGlob(pattern);
    if (const auto known = groupResults.find(pattern.group.get()); known != groupResults.end())
      return known->second;
    const bool isSelected = selects(*pattern.group);
    return groupResults[pattern.group.get()] = isSelected;
  }
};

void collectCaptureNames(const Selector &selector, llvm::SmallPtrSetImpl<const Selector *> &visited,
                         Strings &names) {
  for (const Pattern &pattern : selector) {
    if (pattern.isNegated)
      continue;
    if (!pattern.group)
      llvm::copy_if(pattern.glob.captures(), std::back_inserter(names),
                    [&](const std::string &name) { return !llvm::is_contained(names, name); });
    else if (visited.insert(pattern.group.get()).second)
      collectCaptureNames(*pattern.group, visited, names);
  }
}

} // namespace

StringRef Pattern::nameToMatch(StringRef path, StringRef spelling) const {
  if (kind == Kind::Group || kind == Kind::Target ||
      (kind == Kind::StandardHeaders && !isStandardHeader(spelling)))
    return "";
  return kind == Kind::Path ? path : spelling;
}

bool isGroupName(StringRef text) {
  return !text.empty() && text.find_first_of("/.*{\\<!") == StringRef::npos;
}

Expected<Pattern> parsePattern(const LocatedText &written) {
  return parseAnyPattern(written, /*allowsGroups=*/true);
}

Expected<Pattern> parseGlobPattern(const LocatedText &written) {
  return parseAnyPattern(written, /*allowsGroups=*/false);
}

Expected<Pattern> parseExcludePattern(const LocatedText &written) {
  Expected<Pattern> pattern = parseGlobPattern(written);
  if (pattern)
    pattern->glob.matchBelowNamedFolders();
  return pattern;
}

Selector readSelector(const YamlReader &reader, const YamlNode &node) {
  Selector selector;
  if (node.is(YamlNode::Kind::List) && node.children.empty())
    reader.refuse(node, "an empty list selects nothing", "write \"**\" for every file");
  const std::vector<LocatedText> entries = reader.texts(node);
  if (entries.size() > limits::SelectorPatterns) {
    reader.refuse(node, "this selector is past the limit of " +
                            counted(limits::SelectorPatterns, "pattern"));
    return selector;
  }
  for (const LocatedText &entry : entries) {
    if (Expected<Pattern> pattern = parsePattern(entry))
      selector.push_back(std::move(*pattern));
    else
      reader.errorList().add(pattern.takeError());
  }
  return selector;
}

void moveIntoFolder(Pattern &pattern, StringRef folder) {
  if (pattern.kind == Pattern::Kind::Header)
    pattern.subprojectFolder = folder.str();
  StringRef text = pattern.text;
  if (folder.empty() || pattern.kind != Pattern::Kind::Path || text.starts_with(BuildPrefix))
    return;
  text.consume_front("./");
  pattern.text = (folder + text).str();
  pattern.glob.prependFolder(folder);
}

Strings captureNames(const Selector &selector) {
  llvm::SmallPtrSet<const Selector *, 4> visited;
  Strings names;
  collectCaptureNames(selector, visited, names);
  return names;
}

std::string substituteCaptures(std::string text, const Binding &binding) {
  for (const auto &[name, value] : binding)
    for (const std::string &capture : {"{" + name + "}", "{**" + name + "}"})
      for (size_t at = 0; (at = text.find(capture, at)) != std::string::npos; at += value.size())
        text.replace(at, capture.size(), value);
  return text;
}

bool hasPlainPattern(const Selector &selector) {
  return llvm::any_of(selector, [](const Pattern &pattern) { return !pattern.isNegated; });
}

bool hasTargetPattern(const Selector &selector) {
  llvm::SmallSetVector<const Selector *, 8> selectors;
  selectors.insert(&selector);
  for (size_t next = 0; next < selectors.size(); ++next) {
    for (const Pattern &pattern : *selectors[next]) {
      if (pattern.group)
        selectors.insert(pattern.group.get());
      else if (pattern.kind == Pattern::Kind::Target)
        return true;
    }
  }
  return false;
}

bool evaluateSelector(const Selector &selector, bool isProjectFile,
                      llvm::function_ref<bool(const Pattern &)> matches) {
  return SelectorEvaluator{isProjectFile, matches}.selects(selector);
}

bool selectsName(const Selector &selector, StringRef path, StringRef spelling) {
  return hasPlainPattern(selector) &&
         evaluateSelector(selector, /*isProjectFile=*/true, [&](const Pattern &pattern) {
           const StringRef name = pattern.nameToMatch(path, spelling);
           return !name.empty() && pattern.glob.matches(name);
         });
}

std::vector<Selector> splitMembers(const Selector &all) {
  std::vector<Selector> members;
  for (const Pattern &plain : all) {
    if (plain.isNegated)
      continue;
    llvm::copy_if(all, std::back_inserter(members.emplace_back(Selector{plain})),
                  [](const Pattern &pattern) { return pattern.isNegated; });
  }
  return members;
}

std::string describe(const Selector &selector, const Binding &binding, StringRef conjunction,
                     size_t maxShown) {
  Strings plain, negated;
  for (const Pattern &pattern : selector)
    (pattern.isNegated ? negated : plain).push_back(substituteCaptures(pattern.text, binding));
  if (plain.empty() && !negated.empty())
    return "files outside " + listed(negated, maxShown);
  const std::string start = plain.empty() || plain == Strings{"**"}
                                ? "project files"
                                : listed(plain, maxShown, conjunction);
  return negated.empty() ? start : start + " (except " + listed(negated, maxShown) + ")";
}

} // namespace layerlint
