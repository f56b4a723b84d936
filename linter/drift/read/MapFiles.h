// From the `maps` of a rule to the include maps in them.
#pragma once

#include "drift/read/IncludeMap.h"
#include "workspace/Workspace.h"

namespace layerlint {

struct MapFiles {
  /// In the order of their paths.
  std::vector<IncludeMap> maps;
  Strings pathsRead;
};

/// Reads a folder, a file or a glob, in the best form that each graph has. It is an error if there
/// is no include map, or if one is cut off, empty or too large.
Expected<MapFiles> readMapFiles(const Workspace &workspace, StringRef pattern,
                                const Location &namedAt, unsigned jobs);

} // namespace layerlint
