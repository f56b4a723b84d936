#include "checks/select/PatternCheck.h"

#include "support/Paths.h"
#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <set>

namespace layerlint {
namespace {

/// Finds a pattern that is like a given one, and matches something.
class PatternMender {
public:
  explicit PatternMender(const IncludeGraph &graph) : graph(graph) {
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

  std::optional<std::string> mend(StringRef text) const {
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

    constexpr size_t MostTries = 50;
    for (const std::string &guess : ArrayRef(guesses).take_front(MostTries))
      if (guess.starts_with('<') || matchesAFile(guess))
        return guess;
    return std::nullopt;
  }

private:
  /// `text` with one of its plain segments replaced by the nearest one that exists.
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

void collectGroupsOf(const Config &config, const Selector &selector, std::set<std::string> &names) {
  for (const Pattern &pattern : selector)
    if (const GroupDefinition *group = config.group(pattern.text))
      if (names.insert(group->name).second)
        collectGroupsOf(config, group->selector, names);
}

} // namespace

void checkPatterns(const IncludeGraph &graph, Matcher &matcher, const Selector &selector,
                   StringRef remedy, ErrorList &errors) {
  for (const Pattern &pattern : selector) {
    // Whether a generated file is there depends on how far the build has come.
    if (pattern.kind != Pattern::Kind::Path || pattern.isNegated ||
        StringRef(pattern.text).starts_with(BuildPrefix) || matcher.matchesAnything(pattern))
      continue;
    constexpr size_t MostSuggestions = 50;
    const std::optional<std::string> mended =
        errors.size() < MostSuggestions ? PatternMender(graph).mend(pattern.text) : std::nullopt;
    errors.add(pattern.location,
               "the pattern " + inQuotes(pattern.text) + " matches no C or C++ file",
               mended ? "did you mean " + inQuotes(*mended) + "?" : remedy.str());
  }
}

void checkPatterns(const IncludeGraph &graph, Matcher &matcher, const Config &config,
                   ErrorList &errors) {
  constexpr StringRef Remedy =
      "patterns start at the root; `optional: true` on a rule lets them match nothing";
  std::set<std::string> needed, excused;
  for (const Rule &rule : config.rules) {
    const bool isExcused = rule.isOptional || rule.severity == Severity::Off;
    for (const Selector *selector : rule.selectors()) {
      collectGroupsOf(config, *selector, isExcused ? excused : needed);
      if (!isExcused)
        checkPatterns(graph, matcher, *selector, Remedy, errors);
    }
  }
  for (const GroupDefinition &group : config.groups) {
    const bool isInherited = group.location.path != config.path;
    if (needed.contains(group.name) || (!isInherited && !excused.contains(group.name)))
      checkPatterns(graph, matcher, group.selector,
                    isInherited ? "define a group " + inQuotes(group.name) + " of your own"
                                : Remedy.str(),
                    errors);
  }
}

} // namespace layerlint
