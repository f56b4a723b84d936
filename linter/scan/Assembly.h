// Joins the results of all units into one graph, and says what they could not read.
#pragma once

#include "scan/ProblemLog.h"
#include "scan/ScanState.h"

namespace layerlint {

/// `listed` are the project's files. Adds the includes that were not found to `log`.
IncludeGraph assembleGraph(const ScanState &state, FileRoles &roles, ArrayRef<NodeId> listed,
                           const ScanOptions &options, ScanLog &log);

} // namespace layerlint
