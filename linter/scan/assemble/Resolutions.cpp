#include "scan/assemble/Resolutions.h"

#include <numeric>

namespace layerlint {
namespace {

Evidence evidenceOf(const ResolvedInclude &resolved, UnitKind strongestUser) {
  if (resolved.isTaken == 0)
    return Evidence::Inactive;
  return strongestUser == UnitKind::Command ? Evidence::Active : Evidence::Inferred;
}

} // namespace

ResolutionsByFile::ResolutionsByFile(const ScanState &state, ArrayRef<ResolvedIncludeId> used)
    : all(used.size()), first(state.tree.size() + 1) {
  for (const ResolvedIncludeId id : used)
    ++first[state.resolvedIncludes[id].file + 1];
  std::partial_sum(first.begin(), first.end(), first.begin());

  std::vector<uint32_t> next = first;
  for (const ResolvedIncludeId id : used) {
    const ResolvedInclude &resolved = state.resolvedIncludes[id];
    all[next[resolved.file]++] = {resolved, id, evidenceOf(resolved, *state.usedBy[id])};
  }
  for (NodeId file = 0; file + 1 < first.size(); ++file)
    std::ranges::sort(all.begin() + first[file], all.begin() + first[file + 1], {},
                      [](const Resolution &r) { return std::tuple(r.position, r.evidence, r.id); });
}

} // namespace layerlint
