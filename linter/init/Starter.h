// What `init` has found out about a project, and the text of the config that it writes.
#pragma once

#include "graph/IncludeGraph.h"
#include "init/FindDocs.h"

namespace layerlint {

/// A main folder, or two that go together, such as include/net and src/net.
struct FolderGroup {
  std::string name;
  Strings patterns;
};

/// The content of the config that `init` writes.
struct Starter {
  Strings builds;
  /// Guessed compiler flags, which are used only if there is no compile database.
  Strings flags;
  Strings exclude, allowMissing, testPatterns;
  /// The layers from top to bottom, each with the groups that stand side by side in it.
  std::vector<std::vector<FolderGroup>> levels;
  std::optional<FoundDocs> docs;
};

inline constexpr StringRef TestGroupName = "tests";

/// Whether a root-relative folder is include/ or lies in it.
bool isPublicFolder(StringRef folder);

std::string formatStarter(const Starter &starter);

} // namespace layerlint
