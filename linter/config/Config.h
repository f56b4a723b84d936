// The contents of `.layerlint.yaml`, merged with all the files and packs that it extends.
#pragma once

#include "config/Rule.h"
#include "workspace/Workspace.h"

namespace layerlint {

inline constexpr StringRef ConfigName = ".layerlint.yaml";

/// docs/config.md describes the keys that these fields come from.
struct Config {
  /// The config file, or an empty string if the project has none.
  std::string path;
  /// The real paths of the config file and of those that it extends or has as subprojects.
  Strings filesRead;

  std::vector<LocatedText> builds;
  std::optional<Strings> flags;
  Strings extraFlags, removeFlags;
  Selector exclude, allowMissing;
  std::optional<LocatedText> baseline;
  bool ignoresInactive = false;

  GroupTable groups;
  /// The configs of subfolders that are applied too, at any depth.
  std::vector<std::shared_ptr<const Subproject>> subprojects;
  /// Inherited rules come first. The rules of subprojects are among them.
  std::vector<Rule> rules;
  /// False if an error kept a whole file, rule or set of groups from being read. Checking the rest
  /// against the project would then report errors that only follow from the first one.
  bool isWhole = true;

  Strings ruleIds() const;
  /// Whether there is a rule with this id, and it is not off.
  bool runsRule(StringRef id) const;
  /// Whether `exclude` names the file or a folder above it. `name` is relative to the root.
  bool excludes(StringRef name) const { return selectsName(exclude, name); }
  /// Whether `allow_missing` names the header. `spelling` has no quotes or angle brackets.
  bool allowsMissing(StringRef spelling) const {
    return selectsName(allowMissing, spelling, spelling);
  }
  /// Parses a pattern from the command line, which may name one of the config's groups.
  Selector parseSelector(StringRef text, ErrorList &errors) const;
};

/// Reads the config file at `path`. Adds every error to `errors`, and returns what could be read.
Config readConfig(const Workspace &workspace, StringRef path, ErrorList &errors);
/// Like `readConfig`, but takes `text` as the content of the file.
Config parseConfig(const Workspace &workspace, StringRef path, StringRef text, ErrorList &errors);

/// The patterns that tell test code by its path: the group `test-code` of the `no-test-code` pack.
Strings testCodePatterns();

} // namespace layerlint
