// Turns findings into baseline entries, and tells which findings a baseline covers. The baseline is
// a ratchet: what it lists passes, and anything more is new.
#pragma once

#include "baseline/Baseline.h"
#include "findings/Finding.h"

namespace layerlint {

/// The baseline that `layerlint baseline` writes for `findings`. In a cycle between parts, a
/// direction that is in a cheapest cut gets an entry for each line, so that it cannot grow. Every
/// other direction gets one entry, which covers any line.
Baseline recordBaseline(const IncludeGraph &graph, ArrayRef<Finding> findings);

/// A baseline that covers `findings` and nothing else, for comparing two revisions.
Baseline recordEveryFinding(const IncludeGraph &graph, ArrayRef<Finding> findings);

/// Every entry that one of `findings` could match, as an error. What another baseline has beyond
/// this is no longer needed for these findings.
Baseline entriesMatchedBy(const IncludeGraph &graph, ArrayRef<Finding> findings);

/// The entries that have no finding at all, whatever its sources, count or severity.
Baseline entriesWithoutFinding(const Baseline &baseline, ArrayRef<Finding> findings);

/// Gives an entry whose target is `<spelling>`, a header that is not found, the path that its
/// finding now guesses for that header. The first release made no such guesses.
void updateMissingTargets(Baseline &baseline, const IncludeGraph &graph,
                          ArrayRef<Finding> findings);

/// Gives each pair of parts the names that `findings` use for it, and an example that is one of
/// them. The names change when a folder is renamed.
void updatePairsOfParts(Baseline &baseline, ArrayRef<Finding> findings);

/// The baseline with an entry for each of `findings` that it covers through a pair of parts. This
/// makes two baselines comparable when one lists a direction by line, and the other as a pair.
Baseline withLinesOfPairs(Baseline baseline, const IncludeGraph &graph, ArrayRef<Finding> findings);

/// Makes the baseline entry for a finding. Findings that share sources get entries that share them.
class EntryMaker {
public:
  explicit EntryMaker(const IncludeGraph &graph) : graph(graph) {}

  BaselineEntry entryFor(const Finding &finding);
  /// The name of one of the finding's sources in its entry.
  std::string nameOf(const Origin &source, const Finding &finding) const;

private:
  BaselineEntry entryWithSourcesOf(const Finding &finding) const;

  const IncludeGraph &graph;
  const NameSet ownFileOnly{{OwnFile.str()}};
  /// By the start of a source list and the finding's file. The copy of the list keeps its address
  /// from being reused.
  std::map<std::pair<const Origin *, std::string>, std::pair<OriginList, BaselineEntry>> made;
};

/// Tells which findings a baseline covers. The baseline and the graph must outlive the filter.
class BaselineFilter {
public:
  /// `name` is what the notes that `hides` adds call the baseline.
  BaselineFilter(const Baseline &baseline, const IncludeGraph &graph,
                 std::string name = "the baseline")
      : baseline(baseline), name(std::move(name)), maker(graph) {}

  /// Whether the baseline has the finding at all, be it with other sources, count or severity.
  bool lists(const Finding &finding) { return knownPartOf(finding).has_value(); }

  /// Whether the baseline has the finding, with all its sources, at its count and severity.
  bool covers(const Finding &finding);

  /// The same as `covers`. But if the baseline has only a part of the finding, this also changes
  /// the finding's route and notes to show what is new.
  bool hides(Finding &finding);

private:
  /// The entries for the finding's line and for its pair of parts as one, if there is either.
  std::optional<BaselineEntry> knownPartOf(const Finding &finding);
  void showOnly(const NameSet &newSources, Finding &finding);

  const Baseline &baseline;
  const std::string name;
  EntryMaker maker;
  NameSetCache sets;
};

} // namespace layerlint
