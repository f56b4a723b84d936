// What `init` has found out about a project, and the text of the config that it writes.
#pragma once

#include "graph/MainFolders.h"
#include "init/FindDocs.h"

namespace layerlint {

/// One entry of the `allow` rule: a group, and the groups that it may include.
struct AllowedGroups {
  std::string name;
  Strings allowed;
};

inline constexpr StringRef FoldersRuleId = "dependencies", LinksRuleId = "links",
                           TargetCyclesRuleId = "target-cycles";

/// The content of the config that `init` writes.
struct Starter {
  Strings builds;
  /// Guessed compiler flags, which are used only if there is no compile database.
  Strings flags;
  Strings exclude, allowMissing;
  /// Patterns for tests, benchmarks and samples.
  Strings testPatterns;
  /// CMake has written its targets, so `links` can be checked.
  bool usesTargets = false;
  /// Some folder holds several targets, between which a rule on folders sees no direction.
  bool checksTargetCycles = false;
  /// The rules on targets only warn, because a build with other options would give new findings.
  bool warnsOfTargets = false;
  /// `links` fails each new dependency between folders that lacks a link, as no target spans two of
  /// them. The folders' rule then guards only the direction, so that one line breaks one rule.
  bool guardsOnlyDirections = false;
  /// A folder holds only generated files, which a fresh checkout lacks.
  bool hasGeneratedFolder = false;
  std::vector<FolderGroup> groups;
  /// From the top layer to the bottom.
  std::vector<AllowedGroups> dependencies;
  /// The top folders of public headers and of their sources, where a group has both.
  Strings publicFolders, privateFolders;
  std::optional<FoundDocs> docs;
  /// Entries of `rules`, as text.
  std::string styleRules;
};

std::string formatStarter(const Starter &starter);
/// The line of a config that adds these flags to every command.
std::string formatExtraFlags(const Strings &flags);

} // namespace layerlint
