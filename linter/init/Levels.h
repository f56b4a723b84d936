#pragma once

#include "init/MainFolders.h"

namespace layerlint {

/// Arranges the folders in layers, top first, so that few `#include` lines point upwards, and none
/// if the folders form no cycle. Folders share a level only if neither includes the other.
std::vector<std::vector<FolderGroup>> arrangeInLevels(const IncludeGraph &graph,
                                                      ArrayRef<MainFolder> folders);

} // namespace layerlint
