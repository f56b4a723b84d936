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

/// The content of the config that `init` writes.
struct Starter {
  Strings builds;
  /// Guessed compiler flags, which are used only if there is no compile database.
  Strings flags;
  Strings exclude, allowMissing;
  /// Patterns for tests, benchmarks and samples.
  Strings testPatterns;
  /// CMake has written its targets, so those say which dependencies are allowed.
  bool usesTargets = false;
  /// With targets: patterns for all of today's code, so that a new folder is noticed.
  Strings knownFolders;
  std::vector<FolderGroup> groups;
  /// From the top layer to the bottom.
  std::vector<AllowedGroups> dependencies;
  /// The top folders of public headers and of their sources, where a group has both.
  Strings publicFolders, privateFolders;
  std::optional<FoundDocs> docs;
};

std::string formatStarter(const Starter &starter);

} // namespace layerlint
