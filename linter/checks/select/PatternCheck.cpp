#include "checks/select/SelectorIndex.h"

#include "checks/links/TargetModel.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <set>

namespace layerlint {
namespace {

/// Finds a correction for a pattern that matches no file: a similar pattern that does match.
class PatternSuggester {
public:
  explicit PatternSuggester(const IncludeGraph &graph) : graph(graph) {
    std::set<std::string> allFolders;
    for (const File &file : graph.files()) {
      if (file.kind == FileKind::Outside)
        continue;
      files.push_back(file.name);
      for (size_t end = 0; (end = file.name.find('/', end)) != std::string::npos;)
        allFolders.insert(file.name.substr(0, ++end));
    }
    folders.assign(allFolders.begin(), allFolders.end());
  }

  std::optional<std::string> suggest(StringRef text) const {
    text.consume_front("./");
    const size_t wildcard = std::min(text.find_first_of("*?{"), text.size());
    const bool isOneFile = wildcard == text.size() && !text.ends_with("/");
    const StringRef head = isOneFile ? text : text.take_front(text.rfind('/', wildcard) + 1);
    const std::string tail = text.drop_front(head.size()).str();

    Strings guesses{text.str() + "/"};
    for (const std::string &name : isOneFile ? files : folders)
      if (!head.empty() && (endsWithPath(name, head) || endsWithPath(head, name)))
        guesses.push_back(name + tail);
    if (isOneFile && graph.find("<" + text.str() + ">"))
      guesses.push_back("<" + text.str() + ">");
    guesses.push_back("**/" + text.str());
    if (const std::optional<std::string> near = nearest(head, isOneFile ? files : folders))
      guesses.push_back(*near + tail);
    if (const std::optional<std::string> near = nearest(text.str() + "/", folders))
      guesses.push_back(*near);
    addRespellings(text, guesses);

    constexpr size_t MaxTries = 50;
    for (const std::string &guess : ArrayRef(guesses).take_front(MaxTries))
      if (guess.starts_with('<') || matchesAFile(guess))
        return guess;
    return std::nullopt;
  }

private:
  /// Adds variants of `text` in which one segment is replaced by a similar file or folder name.
  void addRespellings(StringRef text, Strings &guesses) const {
    std::set<std::string> distinct;
    for (const Strings *names : {&files, &folders})
      for (const StringRef name : *names)
        distinct.insert(baseName(name.rtrim('/')).str());
    const Strings segments(distinct.begin(), distinct.end());

    for (const StringRef segment : llvm::split(text, '/')) {
      const size_t at = segment.data() - text.data();
      const std::optional<std::string> near = nearest(segment, segments);
      if (!near || segment.find_first_of("*?{") != StringRef::npos)
        continue;
      guesses.push_back(text.str().replace(at, segment.size(), *near));
      if (at + segment.size() == text.size())
        llvm::copy_if(files, std::back_inserter(guesses),
                      [&](StringRef file) { return baseName(file) == *near; });
    }
  }

  bool matchesAFile(StringRef text) const {
    Expected<Glob> glob = Glob::parse(text);
    if (!glob)
      return !llvm::errorToBool(glob.takeError());
    return llvm::any_of(files, [&](StringRef file) { return glob->matches(file); });
  }

  const IncludeGraph &graph;
  Strings files, folders;
};

void reportUnmatchedTarget(const Pattern &pattern, const CMakeTargets &targets, ErrorList &errors) {
  const StringRef name = StringRef(pattern.text).drop_front(TargetPrefix.size());
  if (targets.ids.contains(name))
    return errors.add(pattern.location, "the CMake target " + inQuotes(name) + " owns no file",
                      "list its headers among its sources, or in a FILE_SET");
  Strings names;
  for (const CMakeTarget &target : targets.targets)
    names.push_back(TargetPrefix.str() + target.name);
  errors.add(pattern.location,
             "the pattern " + inQuotes(pattern.text) + " matches no target of this build",
             suggestion(pattern.text, names,
                        "`optional: true` on a rule lets it name a target that some builds lack"));
}

/// A rule on `<json/**>` would pass without looking once the library has moved into the project.
void reportSpellingOfProjectFiles(const IncludeGraph &graph, const Pattern &pattern,
                                  ErrorList &errors) {
  // Without a folder, a project's own "time.h" would be mistaken for the header that is meant.
  auto fits = [&](const Edge &edge) {
    return graph.isProjectFile(edge.to) && (edge.isAngled || edge.spelling.contains('/')) &&
           endsWithPath(graph.file(edge.to).name, edge.spelling) &&
           pattern.glob.matches(edge.spelling);
  };
  const Edge *edge = llvm::find_if(graph.edges(), fits);
  if (edge == graph.edges().end())
    return;
  const StringRef name = graph.file(edge->to).name;
  const std::string byPath =
      (name.drop_back(edge->spelling.size()) + StringRef(pattern.text).drop_front().drop_back())
          .str();
  errors.add(pattern.location,
             "the pattern " + inQuotes(pattern.text) +
                 " matches no outside header, but is how the project's own " + name + " is spelled",
             "write " + inQuotes(isGroupName(byPath) ? "./" + byPath : byPath) +
                 ", or list both in a rule with `optional: true`");
}

void collectGroupsOf(const Selector &selector, std::set<const Selector *> &groups) {
  for (const Pattern &pattern : selector)
    if (pattern.group && groups.insert(pattern.group.get()).second)
      collectGroupsOf(*pattern.group, groups);
}

} // namespace

void reportUnmatchedPatterns(SelectorIndex &selectors, const Selector &selector,
                             StringRef fallbackHelp, ErrorList &errors) {
  for (const Pattern &pattern : selector) {
    if (pattern.isCapturedGroup && selectors.select(*pattern.group).members().empty())
      errors.add(pattern.location, "there is no group " + inQuotes(pattern.text),
                 "it would be " + describe(*pattern.group) + ", but no file matches that");
    if (pattern.kind == Pattern::Kind::Target && !pattern.isNegated &&
        selectors.targets() != nullptr && !selectors.matchesAnything(pattern))
      reportUnmatchedTarget(pattern, selectors.targets()->targets, errors);
    if (pattern.kind == Pattern::Kind::Header && !pattern.isNegated &&
        !pattern.glob.literalPrefix().empty() && !selectors.matchesAnything(pattern))
      reportSpellingOfProjectFiles(selectors.graph(), pattern, errors);
    // Patterns in @build/ are exempt, since generated files exist only after a build.
    if (pattern.kind != Pattern::Kind::Path || pattern.group || pattern.isNegated ||
        StringRef(pattern.text).starts_with(BuildPrefix) || selectors.matchesAnything(pattern))
      continue;
    constexpr size_t MaxSuggestions = 50;
    const std::optional<std::string> similar =
        errors.size() < MaxSuggestions ? PatternSuggester(selectors.graph()).suggest(pattern.text)
                                       : std::nullopt;
    errors.add(pattern.location,
               "the pattern " + inQuotes(pattern.text) + " matches no C or C++ file",
               similar ? "did you mean " + inQuotes(*similar) + "?" : fallbackHelp.str());
  }
}

void reportUnmatchedPatterns(SelectorIndex &selectors, const Config &config, ErrorList &errors) {
  constexpr StringRef Help =
      "patterns start at the root; `optional: true` on a rule lets them match nothing";
  std::set<const Selector *> usedByRequired, usedByOptional;
  for (const Rule &rule : config.rules) {
    const bool mayMatchNothing = rule.isOptional || rule.severity == Severity::Off;
    for (const Selector *selector : rule.selectors()) {
      collectGroupsOf(*selector, mayMatchNothing ? usedByOptional : usedByRequired);
      if (!mayMatchNothing)
        reportUnmatchedPatterns(selectors, *selector, Help, errors);
    }
  }
  auto checkGroups = [&](const GroupTable &groups, const std::string &configPath) {
    for (const GroupDefinition &group : groups) {
      const bool isInherited = group.location.path != configPath;
      const Selector *selector = group.selector.get();
      if (usedByRequired.contains(selector) || (!isInherited && !usedByOptional.contains(selector)))
        reportUnmatchedPatterns(
            selectors, *selector,
            isInherited ? "define a group " + inQuotes(group.name) + " of your own" : Help.str(),
            errors);
    }
  };
  checkGroups(config.groups, config.path);
  for (const std::shared_ptr<const Subproject> &subproject : config.subprojects)
    checkGroups(subproject->groups, subproject->path);
}

} // namespace layerlint
