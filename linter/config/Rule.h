#pragma once

#include "config/Selector.h"

namespace layerlint {

enum class RuleKind : uint8_t { Forbid, Layers, Independent, Acyclic, Require, Limit, Drift };
enum class Severity : uint8_t { Error, Warning, Off };

struct Rule {
  std::string id;
  Location location;
  RuleKind kind = RuleKind::Forbid;
  std::string why;
  Severity severity = Severity::Error;
  bool isTransitive = false;
  /// Its patterns may match nothing.
  bool isOptional = false;
  /// Unset, it follows the config.
  std::optional<bool> ignoresInactive;
  std::optional<Selector> unlessThrough;

  /// `forbid` and `require` use both; `acyclic` and `limit` keep their files in `from`.
  Selector from, to;
  /// `layers`: top first, each row with its peers. `independent` and `acyclic`: one row of members.
  std::vector<std::vector<Selector>> rows;
  std::optional<Selector> covers;
  size_t mostIncludes = 0;

  std::vector<LocatedText> maps;
  std::optional<LocatedText> doxyfile, diagram;

  std::vector<const Selector *> selectors() const;
  /// What it demands, such as "ui/** may not reach db/**".
  std::string description() const;
};

} // namespace layerlint
