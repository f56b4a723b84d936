#include "findings/Finding.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/MD5.h>

#include <algorithm>
#include <array>
#include <cassert>

namespace layerlint {

StringRef toString(FindingKind kind) {
  static constexpr std::array<StringRef, 19> Names{
      "forbid", "layers",   "unassigned", "independent", "acyclic", "require",      "limit",
      "allow",  "unlinked", "indirect",   "leaked",      "private", "undocumented", "stale",
      "guard",  "spelling", "duplicate",  "waiver",      "baseline"};
  static_assert(Names.size() == size_t(FindingKind::Baseline) + 1);
  return Names[size_t(kind)];
}

OriginList OriginList::withRouteSuffix(Route suffix) const {
  OriginList copy = *this;
  copy.suffix = std::move(suffix);
  return copy;
}

Route OriginList::routeOf(const Origin &origin) const {
  Route route = origin.route;
  route.append(suffix);
  return route;
}

Finding Finding::at(const IncludeGraph &graph, EdgeId edge, FindingKind kind) {
  const Edge &include = graph.edge(edge);
  return {.kind = kind,
          .file = graph.file(include.from).name,
          .line = include.line,
          .column = include.column,
          .length = include.length,
          .target = graph.targetName(include),
          .evidence = include.evidence,
          .edge = edge};
}

void Finding::useBestRouteOf(const OriginList &candidates) {
  assert(!candidates.empty() && "there is no route to choose");
  const Origin &best = *std::ranges::min_element(candidates, {}, &Origin::rank);
  chain = candidates.routeOf(best);
  evidence = best.evidence;
  isWarning = isWarning || best.mayBeInfeasible;
}

void sortFindings(std::vector<Finding> &findings) {
  std::ranges::stable_sort(findings, {}, [](const Finding &finding) {
    return std::tie(finding.file, finding.line, finding.rule, finding.target, finding.kind);
  });
}

void assignFingerprints(std::vector<Finding> &findings) {
  llvm::StringMap<unsigned> occurrences;
  for (Finding &finding : findings) {
    std::string identity = finding.rule + '\n' + toString(finding.kind).str() + '\n' +
                           finding.file + '\n' + finding.target.value_or("") + '\n';
    identity += std::to_string(occurrences[identity]++);
    llvm::MD5 hash;
    hash.update(identity);
    finding.fingerprint = hash.final().digest().str();
  }
}

} // namespace layerlint
