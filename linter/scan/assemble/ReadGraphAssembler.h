#pragma once

#include "graph/ReadGraph.h"
#include "scan/state/ScanState.h"

namespace layerlint {

/// `graph` is that of the same scan, and supplies the names of the lines' targets.
ReadGraph assembleReadGraph(const ScanState &state, FileClassifier &classifier,
                            const IncludeGraph &graph);

} // namespace layerlint
