// Writes the `allow_missing` of a starter config, so that it also holds in a build that is not run
// yet, in one with other options, and after the next dialog or message file.
#pragma once

#include "graph/IncludeGraph.h"

#include <set>

namespace layerlint {

/// Patterns that match the `needed` spellings, and the others in `graph` that are probably
/// generated. Names from one generator or one folder become a single glob.
Strings guessAllowMissing(const IncludeGraph &graph, const std::set<std::string> &needed);

} // namespace layerlint
