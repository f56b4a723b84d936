// Finds the conventions for guards, spelling and first includes that a project's code follows.
#pragma once

#include "project/Project.h"

namespace layerlint {

/// Entries for a config's `rules`: those that at least 20 files, and 95% of the files that they
/// concern, follow.
std::string proposeStyleRules(const Project &project, const ScanResult &scan);

} // namespace layerlint
