// The `acyclic` rule with a capture, which is about cycles between parts such as folders.
#pragma once

#include "checks/Check.h"
#include "checks/routes/Cycles.h"

namespace layerlint {

/// Returns a finding for each line that lies on a cycle between the captured parts.
std::vector<Finding> checkPartCycles(const AcyclicOptions &options, CheckContext &context);

/// Makes a finding on the cycle's first line. The caller adds the message.
Finding findingOnCycle(const IncludeGraph &graph, const CycleEdge &cycle);

/// Whether the file `inlines` is named as if it held the inline definitions of `header`. It may be
/// beside the header or, as in Boost, in an impl/ or detail/ folder.
bool holdsInlinesOf(StringRef inlines, StringRef header);

} // namespace layerlint
