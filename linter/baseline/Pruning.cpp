// The rules are run again on the two bounds of what a build could do: a graph in which it takes
// every line that any build might, and one in which it takes only the lines that every build must.
// What those graphs cannot show is which CMake targets exist, and which files another checkout has.
#include "baseline/Pruning.h"

#include "baseline/OtherBuilds.h"
#include "project/Targets.h"
#include "support/FileTypes.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <llvm/ADT/StringExtras.h>

namespace layerlint {
namespace {

/// Of the files `missing`, which the graph lacks, those that git does not know to be deleted.
Expected<NameSet> filesThatMayExist(Strings missing, const Project &project) {
  const std::optional<Git> &git = project.workspace().git();
  if (missing.empty() || !git)
    return NameSet();
  if (git->isShallow()) // It lacks the commit that renamed them.
    return NameSet(std::move(missing));
  Expected<GitStatus> status = readStatus(*git);
  if (!status)
    return status.takeError();

  // A submodule that is not checked out has its files elsewhere, and so has the build that writes
  // or compiles an ignored file.
  llvm::StringSet<> elsewhere, untrackedExtensions;
  for (const auto &[path, object] : status->uncompared)
    if (object.kind == GitObject::Kind::Submodule && !Git::at(path, project.snapshot()))
      elsewhere.insert(path);
  auto pathOf = [&](StringRef name) { return joinPath(project.options().root, name); };
  for (const std::string &path :
       git->ignoredAmong(llvm::to_vector(llvm::map_range(missing, pathOf))))
    elsewhere.insert(path);
  // git sees a move only once the new file is added.
  for (const PathChange &change : status->unstaged)
    if (change.before.kind == GitObject::Kind::Absent && status->head)
      untrackedExtensions.insert(extensionOf(change.path));

  std::erase_if(missing, [&](const std::string &name) {
    const std::string whole = pathOf(name);
    for (StringRef path = whole; hasParent(path); path = folderOf(path))
      if (elsewhere.contains(path))
        return false;
    return !untrackedExtensions.contains(extensionOf(name));
  });
  return NameSet(std::move(missing));
}

/// Answers for some entries of a baseline what other builds may make of them.
class OtherBuildCheck {
public:
  OtherBuildCheck(const Baseline &entries, const Project &project, const Analysis &analysis)
      : entries(entries), project(project), analysis(analysis), graph(analysis.scan.graph),
        index(graph), largest(largestPossibleGraph(graph, entries)), largestIndex(largest) {
    for (const Rule &rule : project.config().rules)
      rules[rule.id] = &rule;
  }

  /// The part of the entries that some build may need, given that this one does not.
  Expected<Baseline> neededPart() {
    Baseline needed, inLargest, inSmallest;
    if (Error error = partOfAbsentFiles().moveInto(needed))
      return error;
    if (Error error = findingsIn(largest, searchesRoutes).moveInto(inLargest))
      return error;
    if (Error error =
            findingsIn(smallestPossibleGraph(graph), mayComeFromFewerLines).moveInto(inSmallest))
      return error;
    needed =
        unite(unite(std::move(needed), intersect(entries, unite(std::move(inLargest), inSmallest))),
              unjudgedEntries());
    // The entries of a rule that the config no longer has are needed nowhere.
    return entriesWhere(std::move(needed), [&](const FindingKey &key, const auto &) {
      return rules.contains(key.rule);
    });
  }

  /// The entries, which this build's findings all match, recorded anew as far as that is safe.
  Baseline exactEntries() {
    const std::optional<RuleResults> inLargest =
        llvm::expectedToOptional(judge(largest, searchesRoutes));
    if (!inLargest)
      return entries;
    // Behind a missing or generated header, another build may have further sources.
    const Baseline possible = entriesMatchedBy(largest, inLargest->findings);
    const Baseline sure =
        entriesWhere(entries, [&](const FindingKey &key, const FindingExtent &entry) {
          return (!possible.contains(key) || possible.at(key).via.empty()) &&
                 hasTargetsFor(*rules.lookup(key.rule), key, entry);
        });
    return unite(
        unite(subtract(entries, sure), recordCovered(sure, graph, analysis.results.findings)),
        recordCovered(sure, largest, inLargest->findings));
  }

private:
  using EntryTest = bool (*)(const Rule &, const FindingKey &);

  static bool searchesRoutes(const Rule &rule, const FindingKey &) {
    return rule.kind->searchesRoutes;
  }

  /// A finding about a file as a whole, such as a missing include, or about a document.
  static bool mayComeFromFewerLines(const Rule &rule, const FindingKey &key) {
    return rule.kind->searchesRoutes ? key.target.empty() && !key.isPairOfParts()
                                     : key.kind == toString(FindingKind::Stale);
  }

  /// What `baseline` would record for `findings`, as far as `set` covers them.
  static Baseline recordCovered(const Baseline &set, const IncludeGraph &in,
                                ArrayRef<Finding> findings) {
    const Baseline lines =
        entriesWhere(set, [](const FindingKey &key, const auto &) { return !key.isPairOfParts(); });
    const Baseline allowed =
        unite(FindingFilter(set, &in).restatedFor(findings), subtract(set, lines));
    return unite(intersect(recordBaseline(in, findings), allowed),
                 intersect(setOf(&in, findings), FindingFilter(lines, &in).restatedFor(findings)));
  }

  /// Runs the rules that have an entry which `isWanted` accepts.
  Expected<RuleResults> judge(const IncludeGraph &other, EntryTest isWanted) const {
    llvm::StringSet<> wanted;
    for (const FindingKey &key : llvm::make_first_range(entries))
      if (const Rule *rule = rules.lookup(key.rule); rule != nullptr && isWanted(*rule, key))
        wanted.insert(key.rule);
    if (wanted.empty())
      return RuleResults();
    return project.judgeOnly({.graph = other},
                             [&](const Rule &rule) { return wanted.contains(rule.id); });
  }

  Expected<Baseline> findingsIn(const IncludeGraph &other, EntryTest isWanted) const {
    Expected<RuleResults> results = judge(other, isWanted);
    if (!results)
      return results.takeError();
    return entriesMatchedBy(other, results->findings);
  }

  Expected<Baseline> partOfAbsentFiles() const {
    const NameSet named = filesNamedIn(entries);
    Strings missing;
    llvm::copy_if(named.names(), std::back_inserter(missing), [&](StringRef name) {
      return usesPreprocessor(name) && !name.starts_with(BuildPrefix) && !index.find(name);
    });
    Expected<NameSet> absent = filesThatMayExist(std::move(missing), project);
    if (!absent)
      return absent.takeError();
    Baseline allowed;
    for (const auto &[key, entry] : entries) {
      // A line that names a missing target is in the largest graph, unless the target has moved.
      const bool isWhole =
          absent->contains(key.file) || absent->contains(entry.exampleFile) ||
          (absent->contains(key.target) && key.kind != toString(FindingKind::Stale));
      allowed[key] = isWhole ? entry : FindingExtent{*absent, *absent, entry.count};
    }
    return intersect(entries, allowed);
  }

  bool hasTargetsFor(const Rule &rule, const FindingKey &key, const FindingExtent &entry) {
    if (!usesTargets(rule, project.config()))
      return true;
    if (!targets)
      if (auto model = llvm::expectedToOptional(loadTargets(project, graph)))
        targets.emplace(std::move(*model), graph);
    return targets &&
           targets->canJudge(key, entry, std::holds_alternative<LinksOptions>(rule.options));
  }

  /// Whether the entry's file still has a line that could lead to its target in some build.
  bool hasText(const Rule &rule, const FindingKey &key, const FindingExtent &entry) const {
    const StringRef target = key.isPairOfParts() ? entry.exampleTarget : key.target;
    const std::optional<FileId> file =
        largestIndex.find(key.isPairOfParts() ? entry.exampleFile : key.file);
    return file && (target.empty() || llvm::any_of(largest.edgesFrom(*file), [&](EdgeId id) {
                      const Edge &edge = largest.edge(id);
                      const File &to = largest.file(edge.to);
                      return edge.evidence == Evidence::Active &&
                             (storedName(largest.targetName(edge)) == target ||
                              (rule.isTransitive && to.kind != FileKind::Project));
                    }));
  }

  /// For a rule that does not run on the largest graph: whether it looked at the entry's line.
  bool sawLine(const Rule &rule, const FindingKey &key) const {
    Evidence weakest = Evidence::Active;
    if (!std::holds_alternative<LinksOptions>(rule.options))
      weakest = rule.ignoresInactive.value_or(project.config().ignoresInactive)
                    ? Evidence::Inferred
                    : Evidence::Inactive;
    const std::optional<FileId> file = index.find(key.file), target = index.find(key.target);
    return key.target.empty() ||
           (file && llvm::any_of(graph.edgesFrom(*file), [&](EdgeId id) {
              const Edge &edge = graph.edge(id);
              return edge.to == target && edge.evidence <= weakest && !edge.isMissing;
            }));
  }

  /// The entries whose text is still there, and that this run did not judge.
  Baseline unjudgedEntries() {
    const Baseline waived = entriesMatchedBy(graph, analysis.results.waived);
    Baseline unjudged, onCycles;
    llvm::StringSet<> withUnjudgedLine;
    for (const auto &[key, entry] : entries) {
      const Rule *rule = rules.lookup(key.rule);
      if (rule == nullptr || waived.contains(key))
        continue;
      const bool isOff = rule->severity == Severity::Off, isThere = hasText(*rule, key, entry);
      if (isOff || ((isThere || key.isPairOfParts()) && !hasTargetsFor(*rule, key, entry)) ||
          (isThere && !rule->kind->searchesRoutes && key.kind != toString(FindingKind::Stale) &&
           !sawLine(*rule, key))) {
        unjudged[key] = entry;
        if (isThere)
          withUnjudgedLine.insert(key.rule);
      } else if ((isThere || key.isPairOfParts()) &&
                 std::holds_alternative<AcyclicOptions>(rule->options)) {
        onCycles[key] = entry;
      }
    }
    // One line of a target that this build lacks can close a cycle through any of the others.
    return unite(std::move(unjudged),
                 entriesWhere(std::move(onCycles), [&](const FindingKey &key, const auto &) {
                   return withUnjudgedLine.contains(key.rule);
                 }));
  }

  const Baseline &entries;
  const Project &project;
  const Analysis &analysis;
  const IncludeGraph &graph;
  const StoredNameIndex index;
  const IncludeGraph largest;
  const StoredNameIndex largestIndex;
  llvm::StringMap<const Rule *> rules;
  std::optional<BuiltTargets> targets;
};

/// The `links` entries whose line now has a new finding of another kind or between other targets.
/// That line is not fixed, and one message about it is enough.
Baseline entriesOfFailingLines(const Baseline &entries, const Baseline &baseline,
                               const Analysis &analysis) {
  FindingFilter filter(baseline, &analysis.scan.graph);
  std::set<FindingKey> failing;
  for (const Finding &finding : analysis.results.findings)
    if (!finding.link.toTarget.empty() && !filter.covers(finding))
      failing.insert(keyOf(finding).withoutDetails());
  return entriesWhere(entries, [&](const FindingKey &key, const auto &) {
    return failing.contains(key.withoutDetails());
  });
}

} // namespace

Pruning prune(const Baseline &baseline, const Project &project, const Analysis &analysis) {
  const Baseline matched = entriesMatchedBy(analysis.scan.graph, analysis.results.findings);
  const Baseline unmatched = subtract(baseline, matched);
  if (unmatched.empty())
    return {baseline};
  Pruning pruning;
  pruning.keptUnseen =
      llvm::expectedToOptional(OtherBuildCheck(unmatched, project, analysis).neededPart())
          .value_or(unmatched);
  pruning.keptUnseen =
      unite(std::move(pruning.keptUnseen), entriesOfFailingLines(unmatched, baseline, analysis));
  pruning.removed = subtract(unmatched, pruning.keptUnseen);
  pruning.remaining = unite(intersect(baseline, matched), pruning.keptUnseen);
  for (const auto &[key, entry] : pruning.remaining) {
    if (entry.count == 0 || pruning.removed.erase(key) == 0)
      continue;
    pruning.lowered.emplace(key, entry);
    pruning.keptUnseen.erase(key);
  }
  return pruning;
}

std::vector<Finding> warnOfStaleEntries(const Baseline &baseline, const Project &project,
                                        const Analysis &analysis) {
  const Pruning pruning = prune(baseline, project, analysis);
  const std::string file = relativePath(project.options().root, project.baselinePath());
  std::vector<Finding> warnings;
  auto warn = [&](const FindingKey &key, std::string message) {
    const std::string &target = key.isPairOfParts() ? key.to : key.target;
    warnings.push_back({.rule = key.rule,
                        .kind = FindingKind::Baseline,
                        .isWarning = true,
                        .file = file,
                        .line = baseline.at(key).line,
                        .target = target.empty() ? std::nullopt : std::optional(target),
                        .message = std::move(message),
                        .help = "run `layerlint baseline --prune`, so that it cannot come back"});
  };
  // One deleted file can be among the sources of hundreds of entries, and gets one warning.
  std::map<std::pair<std::string, Strings>, std::vector<const FindingKey *>> byLostSources;
  for (const auto &[key, entry] : pruning.removed) {
    if (pruning.remaining.contains(key))
      byLostSources[{key.rule, entry.sources.names().vec()}].push_back(&key);
    else
      warn(key, "this finding no longer occurs: " + key.describe());
  }
  for (const auto &[lost, keys] : byLostSources) {
    Strings sources = lost.second;
    std::ranges::replace(sources, OwnFile.str(), keys.front()->file);
    warn(*keys.front(),
         listed(sources, 3) + (sources.size() == 1 ? " no longer reaches " : " no longer reach ") +
             keys.front()->describe() +
             (keys.size() == 1 ? "" : ", or " + counted(keys.size() - 1, "other known line")));
  }
  for (const auto &[key, entry] : pruning.lowered)
    warn(key, "the count of " + key.describe() + " is down from " +
                  std::to_string(baseline.at(key).count) + " to " + std::to_string(entry.count));
  return warnings;
}

Baseline withExactEntries(const Pruning &pruning, const Project &project,
                          const Analysis &analysis) {
  const Baseline loose =
      entriesWhere(pruning.remaining, [&](const FindingKey &key, const FindingExtent &entry) {
        return entry.isLoose && !pruning.keptUnseen.contains(key);
      });
  if (loose.empty())
    return pruning.remaining;
  return unite(subtract(pruning.remaining, loose),
               OtherBuildCheck(loose, project, analysis).exactEntries());
}

} // namespace layerlint
