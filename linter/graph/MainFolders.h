#pragma once

#include "graph/IncludeGraph.h"
#include "init/Starter.h"

namespace layerlint {

/// One part of a project's architecture: a group for the config, and the files in it.
struct MainFolder {
  FolderGroup group;
  std::vector<FileId> files;
};

/// Divides `files` as a maintainer would: by top folder, looking inside those that only contain
/// the real parts, such as src/. Sorted by path.
std::vector<MainFolder> findMainFolders(const IncludeGraph &graph, ArrayRef<FileId> files);

/// Whether a root-relative folder is include/ or lies in it.
bool isPublicFolder(StringRef folder);

} // namespace layerlint
