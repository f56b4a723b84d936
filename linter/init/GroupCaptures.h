#pragma once

#include "graph/MainFolders.h"

namespace layerlint {

/// The config's `groups` for these folders. Sibling folders share one entry with a capture, such as
/// `"{part}": "src/{part}/**"`, if that gives every file the same group as separate entries would.
/// `allFiles` also has the names of tests and excluded files, whose folders the capture matches
/// too.
std::vector<FolderGroup> groupsWithCaptures(ArrayRef<MainFolder> folders,
                                            ArrayRef<std::string> allFiles);

} // namespace layerlint
