#include "init/StyleRules.h"

#include "checks/style/Style.h"
#include "support/StandardHeaders.h"

#include <llvm/ADT/StringExtras.h>

#include <set>

namespace layerlint {
namespace {

bool isConvention(size_t followers, size_t concerned) {
  constexpr size_t FewestFiles = 20, Percent = 95;
  return followers >= FewestFiles && followers * 100 >= concerned * Percent;
}

/// The keys with the most votes, from the first down.
Strings mostVoted(const std::map<std::string, size_t> &votes, size_t count) {
  std::vector<std::pair<std::string, size_t>> sorted(votes.begin(), votes.end());
  std::ranges::stable_sort(sorted, std::greater(), &std::pair<std::string, size_t>::second);
  Strings keys;
  for (const auto &[key, number] : ArrayRef(sorted).take_front(count))
    keys.push_back(key);
  return keys;
}

std::string flowValue(const Strings &items) {
  Strings words;
  for (const std::string &item : items)
    words.push_back(yamlScalar(item));
  return words.size() == 1 ? words.front() : "[" + llvm::join(words, ", ") + "]";
}

/// ".h", or ".{h,hpp}" for several.
std::string anyExtensionOf(const IncludeGraph &graph, ArrayRef<FileId> files) {
  std::set<StringRef> extensions;
  for (const FileId id : files)
    if (const StringRef extension = extensionOf(graph.file(id).name); !extension.empty())
      extensions.insert(extension.drop_front());
  const std::string list = llvm::join(extensions, ",");
  return extensions.size() > 1 ? ".{" + list + "}" : "." + list;
}

/// Makes candidate rules from what the files have in common, and runs each to see who follows it.
class ConventionFinder {
public:
  ConventionFinder(const Project &project, const ScanResult &scan)
      : project(project), scan(scan), graph(scan.graph) {
    for (const FileId id : graph.fileIds()) {
      if (!graph.isProjectFile(id) || !graph.file(id).layout)
        continue;
      if (isGuardable(graph, id))
        headers.push_back(id);
      else if (isSourceFile(graph.file(id).name))
        sources.push_back(id);
      if (llvm::any_of(graph.edgesFrom(id),
                       [&](EdgeId edge) { return graph.isProjectFile(graph.edge(edge).to); }))
        includers.push_back(id);
    }
  }

  std::string run() const {
    const std::string first = commonFirstInclude();
    return entry("guards", "Headers are guarded in one way.", guardRule()) +
           entry("spelling", "A header is named in one way.", spellingRule()) +
           entry("first-include", "It sets up what all other headers see.",
                 firstIncludeRule(first)) +
           entry("own-header-first", "That shows that the header compiles alone.",
                 ownHeaderRule(first));
  }

private:
  static std::string entry(StringRef id, StringRef why, StringRef body) {
    return body.empty() ? ""
                        : ("  - id: " + id + "\n    why: " + why + "\n    " + body + "\n").str();
  }

  bool isFollowed(const std::string &body, ArrayRef<FileId> concerned) const {
    if (!isConvention(concerned.size(), concerned.size()))
      return false;
    ErrorList errors;
    Config config = parseConfig(project.workspace(), project.options().config,
                                "rules:\n" + entry("style", "none", body), errors);
    if (llvm::errorToBool(errors.take()))
      return false;
    config.allowMissing = project.config().allowMissing;
    const std::optional<RuleResults> results =
        llvm::expectedToOptional(runRules({.workspace = project.workspace(),
                                           .graph = graph,
                                           .config = config,
                                           .unitOptions = scan.unitOptions}));
    if (!results)
      return false;
    std::set<StringRef> breakers;
    for (const Finding &finding : results->findings)
      if (!finding.isAboutSuppression())
        breakers.insert(finding.file);
    const size_t followers = llvm::count_if(
        concerned, [&](FileId id) { return !breakers.contains(graph.file(id).name); });
    return isConvention(followers, followers + breakers.size());
  }

  /// The first of `bodies` that is followed, or nothing.
  std::string firstFollowed(const Strings &bodies, ArrayRef<FileId> concerned) const {
    const auto found =
        llvm::find_if(bodies, [&](const std::string &body) { return isFollowed(body, concerned); });
    return found == bodies.end() ? "" : *found;
  }

  /// Each name that gives a header's macro, with the pattern of `files` that it needs.
  std::vector<std::pair<std::string, std::string>> formulasOf(FileId header,
                                                              StringRef ending) const {
    const StringRef path = graph.file(header).name, macro = graph.file(header).layout->guard.macro;
    std::vector<std::pair<std::string, std::string>> formulas;
    for (const StringRef cut : {extensionOf(path), StringRef()}) {
      for (StringRef rest = path.drop_back(cut.size()); !rest.empty();
           rest = rest.split('/').second) {
        const std::string text = macroTextOf(rest, GuardOptions());
        const size_t at = macro.rfind(text);
        if (at == StringRef::npos)
          continue;
        const StringRef start = macro.take_front(at), end = macro.substr(at + text.size());
        const StringRef root = path.take_front(rest.data() - path.data());
        const StringRef tail = cut.empty() ? "" : ending;
        formulas.emplace_back((start + "{path}" + end).str(), (root + "{**path}" + tail).str());
        if (!rest.contains('/'))
          formulas.emplace_back((start + "{name}" + end).str(), ("**/{name}" + tail).str());
      }
    }
    return formulas;
  }

  /// The `files` and `name` of a guard rule, if one formula gives nearly all macros.
  std::string guardFormula() const {
    constexpr size_t MostRoots = 4;
    const std::string ending = anyExtensionOf(graph, headers);
    std::map<std::string, std::map<std::string, size_t>> votes;
    for (const FileId id : headers)
      for (const auto &[name, files] : formulasOf(id, ending))
        ++votes[name][files];
    // Of equal formulas, the one with the shortest prefix takes most from the path.
    std::string best;
    std::tuple<size_t, ptrdiff_t, size_t> bestScore;
    for (const auto &[name, roots] : votes) {
      const Strings files = mostVoted(roots, MostRoots);
      size_t followers = 0;
      for (const std::string &pattern : files)
        followers += roots.at(pattern);
      const std::tuple score(followers, -ptrdiff_t(name.find('{')), name.size());
      if (isConvention(followers, headers.size()) && score >= bestScore) {
        bestScore = score;
        best = "files: " + flowValue(files) + ", name: " + yamlScalar(name);
      }
    }
    return best;
  }

  std::string guardRule() const {
    if (isFollowed("guard: {style: pragma}", headers))
      return "guard: {style: pragma}";
    std::string keys;
    auto addIfFollowed = [&](const std::string &more) {
      const std::string all = keys.empty() ? more : keys + ", " + more;
      const bool isAdded = !more.empty() && isFollowed("guard: {" + all + "}", headers);
      keys = isAdded ? all : keys;
      return isAdded;
    };
    addIfFollowed(guardFormula());
    if (addIfFollowed("style: ifndef") && !addIfFollowed(R"(endif: "// {guard}")"))
      addIfFollowed(R"(endif: "/* {guard} */")");
    return firstFollowed({"guard: {" + keys + "}"}, headers);
  }

  /// The folders from which most lines spell a project header that is not beside them.
  Strings commonRoots() const {
    constexpr size_t MostRoots = 4, RarestShare = 50;
    std::map<std::string, size_t> votes;
    size_t lines = 0;
    for (const Edge &edge : graph.edges()) {
      const StringRef header = graph.file(edge.to).name;
      if (!graph.isProjectFile(edge.from) || !graph.isProjectFile(edge.to) ||
          !endsWithPath(header, edge.spelling) ||
          (!edge.spelling.contains('/') &&
           folderOf(header) == folderOf(graph.file(edge.from).name)))
        continue;
      const StringRef root = header.drop_back(edge.spelling.size());
      ++votes[root.empty() ? "./" : root.str()];
      ++lines;
    }
    std::erase_if(votes, [&](const auto &vote) { return vote.second * RarestShare < lines; });
    return mostVoted(votes, MostRoots);
  }

  std::string spellingRule() const {
    std::string form;
    for (const std::string name : {"quotes-for-project", "quotes-if-beside", "angle", "quotes"})
      if (form.empty() && isFollowed("spelling: {form: " + name + "}", includers))
        form = "form: " + name;
    Strings bodies;
    if (const Strings roots = commonRoots(); !roots.empty())
      for (const char *end : {"}", ", beside: true}"})
        bodies.push_back("spelling: {" + form + (form.empty() ? "" : ", ") +
                         "roots: " + flowValue(roots) + end);
    if (!form.empty())
      bodies.push_back("spelling: {" + form + "}");
    return firstFollowed(bodies, includers);
  }

  /// Whether the file's first include is there on purpose. One that merely sorts first is not,
  /// unless its name says that it configures the others.
  bool isFirstOnPurpose(FileId file) const {
    const StringRef first = graph.edge(*graph.edgesFrom(file).begin()).spelling;
    const auto isInName = [&](StringRef word) {
      return baseName(first).contains_insensitive(word);
    };
    return llvm::any_of(
               std::array{"conf", "common", "compat", "pch", "precomp", "prefix", "stdafx"},
               isInName) ||
           llvm::any_of(graph.edgesFrom(file),
                        [&](EdgeId id) { return graph.edge(id).spelling < first; });
  }

  /// A pattern for the header that most sources put first, unless that is a standard one.
  std::string commonFirstInclude() const {
    std::map<std::string, size_t> votes;
    for (const FileId id : sources)
      if (!graph.edgesFrom(id).empty())
        if (const Edge &edge = graph.edge(*graph.edgesFrom(id).begin());
            !isStandardHeader(edge.spelling) && isFirstOnPurpose(id))
          ++votes[graph.targetName(edge)];
    const Strings best = mostVoted(votes, 1);
    if (best.empty())
      return "";
    return yamlScalar(isGroupName(best.front()) ? "./" + best.front() : best.front());
  }

  std::string firstIncludeRule(const std::string &first) const {
    return first.empty()
               ? ""
               : firstFollowed(
                     {"require: {from: " + yamlScalar("**/*" + anyExtensionOf(graph, sources)) +
                      ", to: " + first + ", first: true}"},
                     sources);
  }

  /// A source's own header has its name in any folder, or else has to lie beside it.
  std::string ownHeaderRule(const std::string &first) const {
    for (const bool isBeside : {false, true}) {
      auto stemOfFile = [&](FileId id) {
        const StringRef name = graph.file(id).name;
        return (isBeside ? name : baseName(name)).drop_back(extensionOf(name).size());
      };
      std::set<StringRef> stems;
      for (const FileId id : headers)
        stems.insert(stemOfFile(id));
      std::vector<FileId> concerned;
      llvm::copy_if(sources, std::back_inserter(concerned),
                    [&](FileId id) { return stems.contains(stemOfFile(id)); });
      const std::string capture = isBeside ? "{**name}" : "**/{name}";
      const std::string start =
          "require: {from: " + yamlScalar(capture + anyExtensionOf(graph, concerned)) +
          ", to: " + yamlScalar(capture + anyExtensionOf(graph, headers)) + ", first: true";
      Strings bodies{start + "}"};
      if (!first.empty())
        bodies.push_back(start + ", after: " + first + "}");
      if (std::string body = firstFollowed(bodies, concerned); !body.empty())
        return body;
    }
    return "";
  }

  const Project &project;
  const ScanResult &scan;
  const IncludeGraph &graph;
  /// The project's headers, its sources, and its files that include one of its own.
  std::vector<FileId> headers, sources, includers;
};

} // namespace

std::string proposeStyleRules(const Project &project, const ScanResult &scan) {
  return ConventionFinder(project, scan).run();
}

} // namespace layerlint
