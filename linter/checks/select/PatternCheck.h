// A pattern that matches no file would let its rule pass without looking, so it is an error.
#pragma once

#include "checks/select/SelectorIndex.h"
#include "config/Config.h"

namespace layerlint {

/// Reports each plain path pattern of `selector` that matches no file, and suggests a similar one
/// that does. `fallbackHelp` is the advice when there is nothing to suggest.
void reportUnmatchedPatterns(SelectorIndex &selectors, const Selector &selector,
                             StringRef fallbackHelp, ErrorList &errors);

/// Does the same for a whole config. It skips the rules that are optional or off, and the groups
/// that only such rules use.
void reportUnmatchedPatterns(SelectorIndex &selectors, const Config &config, ErrorList &errors);

} // namespace layerlint
