// `.layerlint.yaml`, with everything that it extends.
#pragma once

#include "config/Rule.h"
#include "workspace/Workspace.h"

namespace layerlint {

inline constexpr StringRef ConfigName = ".layerlint.yaml";

struct GroupDefinition {
  std::string name;
  Selector selector;
  Location location;
};

struct Config {
  /// Empty if there is no config.
  std::string path;
  /// It and the files that it extends.
  Strings filesRead;

  std::vector<LocatedText> builds;
  std::optional<Strings> flags;
  Strings extraFlags, removeFlags;
  Selector exclude, allowMissing;
  std::optional<LocatedText> baseline;
  bool ignoresInactive = false;

  std::vector<GroupDefinition> groups;
  /// Inherited ones first.
  std::vector<Rule> rules;
  /// Every rule, group and pattern could be read, so matching them can find only real faults.
  bool isWhole = true;

  Strings ruleIds() const;
  const GroupDefinition *group(StringRef name) const;
  /// Whether `exclude` names the file, or a folder above it.
  bool excludes(StringRef name) const;
};

/// Adds every fault to `errors`, and returns what could be read.
Config readConfig(const Workspace &workspace, StringRef path, ErrorList &errors);
Config parseConfig(const Workspace &workspace, StringRef path, StringRef text, ErrorList &errors);

const Strings &configKeys();
/// The names that `extends` accepts.
Strings builtinPacks();

} // namespace layerlint
