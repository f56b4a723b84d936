// Joins the repairs of style to the plan of `fix`.
#pragma once

#include "fix/Fix.h"

namespace layerlint {

/// The filters for which `fix` tries to remove lines: all but those that name a line with only
/// style findings. Returns nothing if none is left of a list that was not empty.
std::optional<std::vector<LineFilter>>
filtersForRemoval(const Project &project, const Analysis &analysis, ArrayRef<LineFilter> filters);

/// Repairs the style findings that `filters` select, in the project as `plan` leaves it. The
/// changes are appended, and have yet to be merged.
Error addStyleRepairs(const Project &project, const Analysis &analysis,
                      ArrayRef<LineFilter> filters, FixPlan &plan);

} // namespace layerlint
