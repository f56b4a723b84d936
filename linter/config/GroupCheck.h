// The faults in how a config's selectors refer to its groups.
#pragma once

#include "config/Config.h"

namespace layerlint {

/// Reports each group that `selector` names and `config` lacks.
void checkGroupNames(const Config &config, const Selector &selector, ErrorList &errors);

/// The same for every selector of the config. Returns false, with an error, if its groups form a
/// loop or nest too deeply to be followed.
bool checkGroups(const Config &config, ErrorList &errors);

} // namespace layerlint
