#include "findings/Finding.h"

#include <array>

namespace layerlint {

StringRef toString(FindingKind kind) {
  static constexpr std::array<StringRef, 11> Names{
      "forbid", "layers",       "unassigned", "independent", "acyclic", "require",
      "limit",  "undocumented", "stale",      "waiver",      "baseline"};
  return Names[size_t(kind)];
}

Finding Finding::at(const IncludeGraph &graph, EdgeId edge, FindingKind kind) {
  const Edge &include = graph.edge(edge);
  return {.kind = kind,
          .file = graph.file(include.from).name,
          .line = include.line,
          .column = include.column,
          .length = include.length,
          .target = graph.file(include.to).name,
          .evidence = include.evidence,
          .edge = edge};
}

} // namespace layerlint
