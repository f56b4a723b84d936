// From the YAML of one rule to a `Rule`.
#pragma once

#include "config/Rule.h"

namespace layerlint {

/// In the order of `RuleKind`.
const Strings &ruleKindKeys();
/// What a rule may have beside its id and kind, and what `overrides` may change.
const Strings &ruleOptionKeys();

/// Returns as much of a faulty rule as can be read, so that its other faults are found too.
std::optional<Rule> readRule(const YamlReader &reader, const YamlNode &node);

/// Applies the options that the map `node` has.
void readRuleOptions(const YamlReader &reader, const YamlNode &node, Rule &rule);

/// Whether an `inactive` key says `ignore`.
std::optional<bool> readIgnoresInactive(const YamlReader &reader, const YamlNode &node);

} // namespace layerlint
