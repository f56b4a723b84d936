// Finds the fewest edges to remove: so that some files no longer reach others, or no cycle is left.
#pragma once

#include "graph/RouteSearch.h"
#include "support/Basics.h"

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

/// An arc between nodes that are numbered from 0, and what it costs to remove.
struct WeightedArc {
  /// The weight of an arc that must stay. Cycles of only such arcs are left as they are.
  static constexpr uint32_t Fixed = UINT32_MAX;

  uint32_t from, to;
  uint32_t weight;
};

struct FeedbackArcSet {
  /// For each arc: whether it is in the set.
  std::vector<bool> isCut;
  /// For each arc outside the set: whether another set of the same cost has it. If the set is not
  /// exact, this is known only for two opposite arcs of equal weight.
  std::vector<bool> isTied;
  /// Whether no set is cheaper.
  bool isExact = false;
};

/// The problem is NP-hard, so it is solved exactly only up to this many nodes.
inline constexpr uint32_t MaxNodesForExactCut = 16;

/// For larger graphs it uses a heuristic, in near-linear time.
FeedbackArcSet minimumFeedbackArcSet(uint32_t nodeCount, ArrayRef<WeightedArc> arcs);

} // namespace layerlint
