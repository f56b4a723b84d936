// What `init` has found out about a project, and the config that says it.
#pragma once

#include "drift/Drift.h"

namespace layerlint {

/// A main folder, or two that go together, such as include/net and src/net.
struct FolderGroup {
  std::string name;
  Strings patterns;
};

struct Starter {
  Strings builds;
  /// Only if there is no build.
  Strings flags;
  Strings exclude, allowMissing, testPatterns;
  /// Top first, each with its peers.
  std::vector<std::vector<FolderGroup>> levels;
  std::optional<FoundDocs> docs;
};

inline constexpr StringRef TestGroupName = "tests";

/// Whether a root-relative folder is include/ or lies in it.
bool isPublicFolder(StringRef folder);

std::string formatStarter(const Starter &starter);

} // namespace layerlint
