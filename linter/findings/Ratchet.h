// Compares findings with the baseline. Findings that it lists pass, and anything more is new.
#pragma once

#include "config/BaselineFile.h"
#include "findings/Finding.h"

namespace layerlint {

/// The baseline under which all of `findings` pass.
Baseline recordBaseline(const IncludeGraph &graph, ArrayRef<Finding> findings);

/// What `recorded` and `current` have in common. Nothing is added and no count is raised.
Baseline pruneBaseline(const Baseline &recorded, const Baseline &current);

/// Whether the baseline covers the whole finding. If it lacks only some of the finding's sources,
/// the finding's route and notes are changed to show those.
bool isKnown(const Baseline &baseline, const IncludeGraph &graph, Finding &finding);

/// A warning in `baselineFile` for each entry that matches none of `findings`.
std::vector<Finding> staleEntries(const Baseline &baseline, ArrayRef<Finding> findings,
                                  StringRef baselineFile);

} // namespace layerlint
