// One entry of a config's `rules`.
#pragma once

#include "config/RuleKinds.h"

namespace layerlint {

enum class Severity : uint8_t { Error, Warning, Off };

/// A config in a folder below the root, which `subprojects` has applied.
struct Subproject {
  /// The config file.
  std::string path;
  /// Its groups are visible only to its own rules. The table also knows its folder.
  GroupTable groups;
};

struct Rule {
  std::string id;
  Location location;
  /// The rule's row in `ruleKinds`. It is the row whose `read` made `options`.
  const RuleKind *kind = &ruleKinds().front();
  KindOptions options;

  std::string why;
  Severity severity = Severity::Error;
  bool isTransitive = false;
  /// Whether the rule's patterns are allowed to match no file.
  bool isOptional = false;
  /// Whether lines in skipped `#if` branches are ignored. If unset, the config's setting applies.
  std::optional<bool> ignoresInactive;
  /// Routes that touch one of these files do not count.
  std::optional<Selector> unlessThrough;
  /// Each of these files must belong to one of the rule's layers, or be under one of its keys.
  std::optional<Selector> covers;
  /// Where the rule comes from, or null if it belongs to the root's config.
  std::shared_ptr<const Subproject> subproject;

  /// Every selector of the rule, including `unlessThrough` and `covers`.
  SelectorList selectors() const;
  /// Where the paths of the rule's config start: empty for the root, or else like "engine/".
  StringRef folder() const { return subproject ? StringRef(subproject->groups.folder()) : ""; }
  /// The word that messages use for a dependency under this rule.
  StringRef verb() const { return isTransitive ? "reach" : "include"; }
  /// Says what the rule demands, such as "ui/** may not reach db/**".
  std::string description() const;
};

} // namespace layerlint
