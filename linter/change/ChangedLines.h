#pragma once

#include "change/Change.h"

namespace layerlint {

/// The positions of `findings` in the order that a reviewer needs them: those on a line that the
/// change added, then others in a changed file, then the rest. A service that shows only the first
/// few findings then shows the cause before its consequences.
std::vector<size_t> orderByChange(const Project &project, const Change &change,
                                  ArrayRef<Finding> findings);

} // namespace layerlint
