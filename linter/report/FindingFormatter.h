// The notes and routes that are printed with a finding, in every format that people read.
#pragma once

#include "findings/Finding.h"
#include "report/PathFormatter.h"
#include "report/RunSummary.h"

namespace layerlint::report {

/// Findings with one cause, which the text report prints as one message. Those are the findings in
/// one cycle group (strongly connected component), or between one pair of CMake targets.
struct FindingGroup {
  /// The finding that is printed in full.
  const Finding *primary;
  /// The group's other findings, except those on the cycle that `primary` already shows.
  std::vector<const Finding *> others;
};

/// Groups a rule's findings. In a cycle group, the primary finding is an error if there is one,
/// then one in the cut, then the one with the shortest cycle.
std::vector<FindingGroup> groupByCause(const RuleResult &rule);

/// Whether to quote the finding's source line. A finding about a whole file is placed on line 1,
/// and quoting that line would mislead.
inline bool hasLineToQuote(const Finding &finding) {
  return finding.length != 0 || (finding.line > 1 && finding.drift.maps.empty());
}

/// The label to print before the finding's chain of includes: "cycle" or "route".
inline StringRef chainLabel(const Finding &finding) {
  return finding.kind == FindingKind::Acyclic ? "cycle" : "route";
}

/// Turns a finding's route, preprocessor conditions and other context into lines of text.
class FindingFormatter {
public:
  /// Long lists of files end in "and 5 more" unless `listsAll` is set.
  FindingFormatter(const IncludeGraph &graph, PathFormatter paths, bool listsAll)
      : graph(graph), paths(std::move(paths)), listsAll(listsAll) {}

  const PathFormatter &pathFormatter() const { return paths; }

  /// Returns the "file:line" of an `#include`.
  std::string locationOf(EdgeId edge) const;
  /// Returns a line for each step of a route. A route of one step gives no lines, because the
  /// finding's headline already shows it.
  Strings routeSteps(ArrayRef<EdgeId> route) const;
  /// Returns notes that say why no compile command follows the route, or none if a command does.
  Strings evidenceNotes(ArrayRef<EdgeId> route, Evidence evidence) const;
  /// Returns all the `note:` lines of a message.
  Strings notes(const FindingGroup &group, const RuleSummary &rule) const;

  /// Returns the rule's reason, the route, the notes and the help as labelled lines, for CI
  /// formats.
  Strings details(const Finding &finding, const RuleSummary &rule) const;

private:
  void addSourceNotes(const Finding &finding, Strings &notes) const;
  void addMapNote(const Finding &finding, Strings &notes) const;
  std::string formatList(ArrayRef<std::string> items, size_t maxCount) const;

  const IncludeGraph &graph;
  PathFormatter paths;
  bool listsAll;
};

} // namespace layerlint::report
