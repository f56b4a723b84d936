#pragma once

#include "checks/Check.h"
#include "checks/routes/Cycles.h"

namespace layerlint {

/// `acyclic` with a capture: the lines on a cycle between the captured parts.
std::vector<Finding> checkPartCycles(CheckContext &context);

/// A finding on the cycle's first line, still without a message.
Finding findingOnCycle(const IncludeGraph &graph, const CycleEdge &cycle);

} // namespace layerlint
