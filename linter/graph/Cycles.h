// Finds the edges that lie on include cycles.
#pragma once

#include "graph/CommandIndex.h"

namespace layerlint {

/// An edge that lies on a cycle.
struct CycleEdge {
  EdgeId edge;
  /// The number of its cycle group: the strongly connected component that it is in.
  uint32_t group;
  Evidence evidence = Evidence::Inactive;
  /// Whether every cycle through the edge has lines whose conditions may exclude each other.
  bool mayBeInfeasible = false;
  /// A shortest cycle with the best evidence, starting with this edge. Finding it takes a search
  /// for each file, so in a group of thousands of files it is empty for all but the first edges.
  Route cycle;
};

/// Returns each edge that passes `mayTake` and lies on a cycle of such edges, in the graph's order.
std::vector<CycleEdge> findCycles(const IncludeGraph &graph, CommandIndex &commands,
                                  EdgeTest mayTake);

} // namespace layerlint
