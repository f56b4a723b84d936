// The baseline as a ratchet: known findings pass, and anything more is new.
#pragma once

#include "config/BaselineFile.h"
#include "findings/Finding.h"

namespace layerlint {

Baseline recordBaseline(const IncludeGraph &graph, ArrayRef<Finding> findings);

/// What `recorded` and `current` have in common. Nothing is added and no count is raised.
Baseline pruneBaseline(const Baseline &recorded, const Baseline &current);

/// Whether the baseline knows all of a finding. If it knows only some of it, the finding's route
/// and notes are turned to what is new.
bool isKnown(const Baseline &baseline, const IncludeGraph &graph, Finding &finding);

/// A warning in `baselineFile` for each entry that no finding has.
std::vector<Finding> staleEntries(const Baseline &baseline, ArrayRef<Finding> findings,
                                  StringRef baselineFile);

} // namespace layerlint
