#pragma once

#include "checks/routes/CommandIndex.h"

namespace layerlint {

/// An edge that lies on a cycle.
struct CycleEdge {
  EdgeId edge;
  /// The number of its strongly connected set.
  uint32_t set;
  Evidence evidence;
  /// Each cycle through it has lines whose conditions may exclude each other.
  bool mayBeInfeasible;
  /// A shortest cycle with the best evidence, from this edge on. Finding it takes a search for each
  /// file, so in a tangle of thousands of files only the first edges get one; the rest have none.
  Route cycle;
};

/// In the order of the edges.
std::vector<CycleEdge> findCycles(const IncludeGraph &graph, CommandIndex &commands,
                                  EdgeTest mayTake);

} // namespace layerlint
