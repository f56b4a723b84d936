// Decides whether a finding that a run does not have is really gone. A team shares one baseline
// between builds, and a developer's is often smaller than CI's: it compiles fewer files, takes
// other `#if` branches, or lacks generated headers and submodules.
#pragma once

#include "baseline/Baseline.h"

namespace layerlint {

/// Of the entries `unmatched`, which match no finding of `analysis`, the part that another build or
/// checkout of the same code may still need. If that cannot be found out, all of them.
Baseline neededByOtherBuilds(const Baseline &unmatched, const Project &project,
                             const Analysis &analysis);

/// A graph with a further compile command that takes every line that some build might. That is each
/// line in any `#if` branch but `#if 0`, and for a header that was not found, each file that it
/// could be. A file whose includes are not all known is taken to include what `entries` say it did.
IncludeGraph largestPossibleGraph(const IncludeGraph &graph, const Baseline &entries);

/// A graph whose compile commands take only the lines outside any `#if`.
IncludeGraph smallestPossibleGraph(const IncludeGraph &graph);

} // namespace layerlint
