// Bounds on the include graphs that other builds of the same code can have.
#pragma once

#include "baseline/Baseline.h"

namespace layerlint {

/// A graph with a further compile command that takes every line that some build might. That is each
/// line in any `#if` branch but `#if 0`, and for a header that was not found, each file that it
/// could be. A file whose includes are not all known is taken to include what `entries` say that it
/// did.
IncludeGraph largestPossibleGraph(const IncludeGraph &graph, const Baseline &entries);

/// A graph whose compile commands take only the lines outside any `#if`.
IncludeGraph smallestPossibleGraph(const IncludeGraph &graph);

} // namespace layerlint
