// Recognises a project's tests, benchmarks and samples.
#pragma once

#include "graph/IncludeGraph.h"

namespace layerlint {

/// Patterns for the graph's test code, which is known by the names of its folders and files. A name
/// that may also mean something else, such as `sample/` or `HitTest.h`, does not count if the rest
/// of the code relies on those files. Empty if the patterns would match every file.
Strings guessTestPatterns(const IncludeGraph &graph);

} // namespace layerlint
