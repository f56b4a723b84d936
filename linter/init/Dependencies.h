#pragma once

#include "init/Starter.h"

namespace layerlint {

/// Lists what each folder includes today, with the folders that use others before those that they
/// use. A few stray lines that point upwards are left out, so that the baseline holds them and no
/// more are added.
std::vector<AllowedGroups> findDependencies(const IncludeGraph &graph,
                                            ArrayRef<MainFolder> folders);

} // namespace layerlint
