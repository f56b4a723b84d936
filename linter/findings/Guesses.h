// Tells the user where a finding rests on a header that the search path did not find.
#pragma once

#include "findings/Finding.h"
#include "graph/Coverage.h"

namespace layerlint {

/// Whether the finding's line, or a line of its route, has a guessed target.
bool restsOnGuess(const IncludeGraph &graph, const Finding &finding);

/// Adds to the finding's message and notes which of its headers were not found, and what was
/// assumed for them.
void describeGuesses(const IncludeGraph &graph, Finding &finding);

/// A problem about a missing header advises to make the header findable. Where including it breaks
/// a rule, that advice is wrong, so this replaces it.
void correctAdviceOnMissingHeaders(const IncludeGraph &graph, ArrayRef<Finding> findings,
                                   Coverage &coverage);

} // namespace layerlint
