// Guesses the include path of a project that has no compile database, or of code that its build
// leaves out.
#pragma once

#include "graph/IncludeGraph.h"
#include "workspace/Workspace.h"

#include <set>

namespace layerlint {

/// A short list of folders in which as many as possible of the `missing` spellings are found.
/// `files` are the project's, relative to the root.
Strings guessIncludeFolders(ArrayRef<std::string> files, std::set<std::string> missing);

/// The folders that a build with other options probably has on its include path: those that hold
/// the headers which this build's unbuilt files and skipped branches name, and do not find.
Strings guessFoldersOfOtherBuilds(const IncludeGraph &graph);

/// A flag for each folder that puts it on the include path. That is `-I`, except for a folder with
/// a header that the system has too. It gets `-idirafter`, so that `<unistd.h>` is still the
/// system's and not a replacement for another platform.
Expected<Strings> includeFlagsFor(const Workspace &workspace, ArrayRef<std::string> folders,
                                  ArrayRef<std::string> files);

} // namespace layerlint
