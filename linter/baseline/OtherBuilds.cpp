// The rules are run again on the two bounds of what a build could do: a graph in which it takes
// every line that any build might, and one in which it takes only the lines that every build must.
// An entry that neither needs is gone for certain, whatever the kind of its rule.
#include "baseline/OtherBuilds.h"

#include "support/FileTypes.h"
#include "support/Paths.h"
#include "workspace/GitStatus.h"

#include <llvm/ADT/StringSet.h>

namespace layerlint {
namespace {

Baseline entriesWhere(Baseline entries, llvm::function_ref<bool(const FindingKey &)> isWanted) {
  std::erase_if(entries, [&](const auto &item) { return !isWanted(item.first); });
  return entries;
}

class OtherBuildCheck {
public:
  OtherBuildCheck(const Baseline &unmatched, const Project &project, const Analysis &analysis)
      : unmatched(unmatched), project(project), graph(analysis.scan.graph),
        waived(entriesMatchedBy(graph, analysis.results.waived)), index(graph) {}

  Expected<Baseline> run() {
    if (Error error = keepEntriesOfAbsentFiles())
      return error;
    llvm::StringMap<const Rule *> rules;
    for (const Rule &rule : project.config().rules)
      rules[rule.id] = &rule;
    // The entries of a rule that the config no longer has are needed nowhere.
    needed = entriesWhere(std::move(needed),
                          [&](const FindingKey &key) { return rules.contains(key.rule); });

    const IncludeGraph largest = largestPossibleGraph(graph, unmatched);
    const StoredNameIndex largestIndex(largest);
    Baseline ofGraphRules;
    for (const auto &[key, entry] : unmatched) {
      const Rule *rule = rules.lookup(key.rule);
      if (rule == nullptr)
        continue;
      if (rule->severity != Severity::Off && rule->kind->searchesRoutes)
        ofGraphRules.emplace(key, entry);
      else if (rule->severity == Severity::Off || hasUncompiledLine(key, largest, largestIndex))
        needed[key] = entry;
    }
    if (Error error = keepEntriesFoundIn(largest, ofGraphRules))
      return error;

    // Only a finding about a file as a whole, such as a missing include, can come from fewer lines.
    const Baseline ofWholeFiles = entriesWhere(ofGraphRules, [](const FindingKey &key) {
      return key.target.empty() && !key.isPairOfParts();
    });
    if (!ofWholeFiles.empty())
      if (Error error = keepEntriesFoundIn(smallestPossibleGraph(graph), ofWholeFiles))
        return error;
    return std::move(needed);
  }

private:
  /// The folders of submodules that are not checked out, and the files outside a sparse checkout.
  Expected<Strings> pathsNotCheckedOut() const {
    Strings paths;
    const std::optional<Git> &git = project.workspace().git();
    if (!git)
      return paths;
    Expected<GitStatus> status = readStatus(*git);
    if (!status)
      return status.takeError();
    for (const auto &[path, object] : status->uncompared)
      if (object.kind != GitObject::Kind::Submodule || !Git::at(path, project.snapshot()))
        paths.push_back(path);
    return paths;
  }

  /// Keeps the entries with a file that is missing only from this checkout or this build.
  Error keepEntriesOfAbsentFiles() {
    const NameSet named = filesNamedIn(unmatched);
    Strings missing;
    llvm::copy_if(named.names(), std::back_inserter(missing),
                  [&](StringRef name) { return !name.starts_with("<") && !index.find(name); });
    if (missing.empty())
      return Error::success();
    Expected<Strings> paths = pathsNotCheckedOut();
    if (!paths)
      return paths.takeError();
    llvm::StringSet<> notCheckedOut;
    notCheckedOut.insert(paths->begin(), paths->end());
    std::erase_if(missing, [&](const std::string &name) {
      const std::string whole = joinPath(project.options().root, name);
      // A file that git ignores is in the graph only if this build compiles it.
      if (isCFamilyFile(whole) && project.snapshot().kindOf(whole) == EntryKind::File)
        return false;
      for (StringRef path = whole; hasParent(path); path = folderOf(path))
        if (notCheckedOut.contains(path))
          return false;
      return true;
    });

    const NameSet absent(std::move(missing));
    NameSetCache sets;
    Baseline reachedFromAbsent;
    for (const auto &[key, entry] : unmatched) {
      if (absent.contains(key.file) || absent.contains(entry.exampleFile))
        needed.emplace(key, entry);
      else
        reachedFromAbsent[key] = {absent, absent, entry.count};
    }
    needed = unite(std::move(needed), intersect(unmatched, reachedFromAbsent));
    return Error::success();
  }

  /// For the rules that compare the graph with something else, such as CMake's targets, and so
  /// cannot run on a made-up graph: whether the entry's line may exist, and this build skips it.
  bool hasUncompiledLine(const FindingKey &key, const IncludeGraph &largest,
                         const StoredNameIndex &largestIndex) const {
    auto hasActiveLine = [&](const IncludeGraph &in, const StoredNameIndex &names) {
      const std::optional<FileId> file = names.find(key.file), target = names.find(key.target);
      return file && target && llvm::any_of(in.edgesFrom(*file), [&](EdgeId id) {
               return in.edge(id).to == *target && in.edge(id).evidence == Evidence::Active;
             });
    };
    return !waived.contains(key) && hasActiveLine(largest, largestIndex) &&
           !hasActiveLine(graph, index);
  }

  Error keepEntriesFoundIn(const IncludeGraph &other, Baseline entries) {
    if (entries.empty())
      return Error::success();
    Expected<RuleResults> results = project.judgeOnly(
        {.graph = other}, [&](const Rule &rule) { return hasEntriesOfRule(entries, rule.id); });
    if (!results)
      return results.takeError();
    const Baseline found = entriesMatchedBy(other, results->findings);
    needed = unite(std::move(needed), intersect(entries, found));
    return Error::success();
  }

  const Baseline &unmatched;
  const Project &project;
  const IncludeGraph &graph;
  const Baseline waived;
  const StoredNameIndex index;
  Baseline needed;
};

} // namespace

Baseline neededByOtherBuilds(const Baseline &unmatched, const Project &project,
                             const Analysis &analysis) {
  if (unmatched.empty())
    return {};
  return llvm::expectedToOptional(OtherBuildCheck(unmatched, project, analysis).run())
      .value_or(unmatched);
}

} // namespace layerlint
