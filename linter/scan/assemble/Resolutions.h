// Sorts what the units found by file and line, so that the graph is assembled in one pass.
#pragma once

#include "scan/state/ScanState.h"

namespace layerlint {

/// One thing that an `#include` line resolved to in some unit.
struct Resolution : ResolvedInclude {
  ResolvedIncludeId id;
  Evidence evidence;

  bool isFound() const { return target != NoId; }
};

class ResolutionsByFile {
public:
  ResolutionsByFile() = default;
  /// `used` are some or all of `state.usedIncludes`.
  ResolutionsByFile(const ScanState &state, ArrayRef<ResolvedIncludeId> used);

  /// Sorted by position, and for one position with the strongest evidence first.
  ArrayRef<Resolution> of(NodeId file) const {
    return ArrayRef(all).slice(first[file], first[file + 1] - first[file]);
  }

private:
  std::vector<Resolution> all;
  /// For each `NodeId`, the index in `all` where its resolutions start.
  std::vector<uint32_t> first;
};

} // namespace layerlint
