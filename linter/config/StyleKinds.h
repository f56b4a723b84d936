// Reads the rule kinds that are about how includes and guards are written.
#pragma once

#include "config/RuleKinds.h"

namespace layerlint {

KindOptions readGuard(const ConfigReader &reader, const YamlNode &node);
KindOptions readSpelling(const ConfigReader &reader, const YamlNode &node);
KindOptions readUnique(const ConfigReader &reader, const YamlNode &node);

} // namespace layerlint
