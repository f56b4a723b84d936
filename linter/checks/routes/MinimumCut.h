#pragma once

#include "checks/routes/RouteSearch.h"

namespace layerlint {

struct CutLine {
  EdgeId edge;
  /// A shortest route through it.
  Route route;
};

/// The fewest lines whose removal leaves no route from `starts` to an edge that `enters`. Lines of
/// excluded files cannot be removed. Of equal cuts, it gives the one nearest to the ends.
std::vector<CutLine> minimumCut(const IncludeGraph &graph, ArrayRef<FileId> starts,
                                EdgeTest mayTake, EdgeTest enters);

} // namespace layerlint
