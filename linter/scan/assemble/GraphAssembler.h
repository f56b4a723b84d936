// Merges the results of all units into one include graph.
#pragma once

#include "scan/state/ProblemLog.h"
#include "scan/state/ScanState.h"

namespace layerlint {

/// `listed` are the project's files. Adds the includes that were not found to `log`.
IncludeGraph assembleGraph(const ScanState &state, FileClassifier &classifier,
                           ArrayRef<NodeId> listed, const ScanOptions &options, ScanLog &log,
                           std::vector<CompileOptions> &unitOptions);

} // namespace layerlint
