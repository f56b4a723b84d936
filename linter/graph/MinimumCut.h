// Finds the fewest `#include` lines to remove so that some files no longer reach others.
#pragma once

#include "graph/RouteSearch.h"

namespace layerlint {

/// One line of a minimum cut.
struct CutLine {
  EdgeId edge;
  /// A shortest route from a start to a target through this line.
  Route route;
};

/// The fewest lines whose removal leaves no route from `starts` to an edge that `enters`. Lines of
/// excluded files cannot be removed. Of equally small cuts, it gives the one nearest the targets.
std::vector<CutLine> minimumCut(const IncludeGraph &graph, ArrayRef<FileId> starts,
                                EdgeTest mayTake, EdgeTest enters);

} // namespace layerlint
