// Recognises other people's code in a project.
#pragma once

#include "graph/IncludeGraph.h"
#include "workspace/Workspace.h"

namespace layerlint {

/// Patterns for the folders that hold other people's code: by their name, or as submodules.
Strings guessExcludes(const Workspace &workspace, ArrayRef<std::string> files);

/// Patterns for the folders with a copy of a library's headers, such as `khronos/GLES2/`. This
/// build takes the system's in their place, and another may take the copy.
Strings guessBundledHeaders(const IncludeGraph &graph);

} // namespace layerlint
