// Finds and reads the files that one entry of a rule's `maps` names.
#pragma once

#include "config/YamlReader.h"
#include "drift/model/IncludeMap.h"
#include "workspace/Workspace.h"

namespace layerlint {

struct MapFiles {
  /// Sorted by path.
  std::vector<IncludeMap> maps;
  /// The files that were read and the folders that were searched.
  Strings pathsRead;
};

/// Reads a folder, a file or a glob. A graph that was saved in several formats is read in the one
/// that tells most. Fails if there is no include map, or if one is cut off, empty or too large.
Expected<MapFiles> readMapFiles(const Workspace &workspace, const LocatedText &pattern,
                                unsigned jobs);

} // namespace layerlint
