// The words around a finding, which every format that people read shares.
#pragma once

#include "report/Outcome.h"
#include "report/PathStyle.h"

namespace layerlint::report {

/// One cause: a finding, or all the lines of one strongly connected set.
struct Message {
  const Finding *finding;
  /// The findings of the set that are not on `finding`'s cycle.
  std::vector<const Finding *> others;
};

/// Each set of cycles is led by its shortest one, an error before any warning.
std::vector<Message> messagesOf(const RuleOutcome &rule);

/// Whether the finding's line is worth quoting; line 1 standing in for a whole file is not.
inline bool isQuotable(const Finding &finding) {
  return finding.length != 0 || (finding.line > 1 && finding.maps.empty());
}

/// "cycle" or "route".
inline StringRef chainLabel(const Finding &finding) {
  return finding.kind == FindingKind::Acyclic ? "cycle" : "route";
}

/// The lines whose evidence the finding has.
ArrayRef<EdgeId> linesOf(const Finding &finding);

class Explainer {
public:
  /// Long lists are cut short unless `listsAll`.
  Explainer(const IncludeGraph &graph, PathStyle paths, bool listsAll)
      : graph(graph), paths(std::move(paths)), listsAll(listsAll) {}

  const PathStyle &pathStyle() const { return paths; }

  /// "file:line"
  std::string placeOf(EdgeId edge) const;
  /// One line for each step; none for a single step, which the headline has already shown.
  Strings steps(ArrayRef<EdgeId> route) const;
  /// Why a route is not simply active.
  Strings evidenceNotes(ArrayRef<EdgeId> route, Evidence evidence) const;
  Strings notes(const Message &message, const RuleSummary &rule) const;

  /// The reason, route, notes and help as lines of plain text, for the CI formats.
  Strings details(const Message &message, const RuleSummary &rule) const;

private:
  void addReach(const Finding &finding, Strings &notes) const;
  void addMaps(const Finding &finding, Strings &notes) const;
  std::string listOf(ArrayRef<std::string> items, size_t most) const;

  const IncludeGraph &graph;
  PathStyle paths;
  bool listsAll;
};

} // namespace layerlint::report
