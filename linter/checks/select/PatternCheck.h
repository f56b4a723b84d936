// A pattern that matches nothing makes a rule pass without looking, so it is an error.
#pragma once

#include "checks/select/Matcher.h"

namespace layerlint {

/// Reports the plain path patterns of `selector` that match no file, each with the nearest match.
/// `remedy` is the help if nothing is near.
void checkPatterns(const IncludeGraph &graph, Matcher &matcher, const Selector &selector,
                   StringRef remedy, ErrorList &errors);

/// The same for every group, and every rule that is neither optional nor off.
void checkPatterns(const IncludeGraph &graph, Matcher &matcher, const Config &config,
                   ErrorList &errors);

} // namespace layerlint
