// Decides whether a finding that a run does not have is really gone. A team shares one baseline
// between builds, and a developer's is often smaller than CI's: it compiles fewer files, takes
// other
// `#if` branches, or lacks generated headers and submodules.
#pragma once

#include "baseline/Baseline.h"
#include "project/Project.h"

namespace layerlint {

/// Of the entries `unmatched`, which match no finding of `analysis`, the part that another build or
/// checkout of the same code may still need. If that cannot be found out, all of them.
Baseline neededByOtherBuilds(const Baseline &unmatched, const Project &project,
                             const Analysis &analysis);

} // namespace layerlint
