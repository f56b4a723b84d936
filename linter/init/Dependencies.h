#pragma once

#include "findings/Finding.h"
#include "init/Starter.h"

namespace layerlint {

/// Up to this many lines against the direction of the rest are taken for an accident.
inline constexpr int64_t MostStrayLines = 3;

/// Lists what each folder includes today, with the folders that use others before those that they
/// use. `crossings` has a finding for each line from one folder to another. A few stray lines that
/// point upwards are left out, so that the baseline holds them and no more are added.
std::vector<AllowedGroups> findDependencies(ArrayRef<Finding> crossings,
                                            ArrayRef<MainFolder> folders);

} // namespace layerlint
