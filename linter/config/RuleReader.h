// Reads the YAML of one rule into a `Rule`.
#pragma once

#include "config/Rule.h"

namespace layerlint {

/// The keys that a rule may have besides its id and its kind. `overrides` can change these.
const Strings &ruleOptionKeys();

/// Returns as much of a faulty rule as can be read, so that its other errors are found too.
std::optional<Rule> readRule(const ConfigReader &reader, const YamlNode &node);

/// Sets those options of `rule` that the map `node` has a key for.
void readRuleOptions(const ConfigReader &reader, const YamlNode &node, Rule &rule);

/// Reads the value of an `inactive` key: true for `ignore`, and false for `check`.
std::optional<bool> readIgnoresInactive(const YamlReader &reader, const YamlNode &node);

} // namespace layerlint
