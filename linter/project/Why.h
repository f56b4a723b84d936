// `why`: the fewest `#include` lines whose removal cuts one set of files off from another.
#pragma once

#include "graph/Cuts.h"
#include "project/Project.h"

namespace layerlint {

struct WhyResult {
  ScanResult scan;
  /// The two selectors, as messages show them.
  std::string from, to;
  /// Empty if there is no route.
  std::vector<CutLine> cut;
};

/// `from` and `to` are each one pattern or the name of a group.
Expected<WhyResult> findCut(const Project &project, const std::string &from, const std::string &to);

} // namespace layerlint
