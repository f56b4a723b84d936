#pragma once

#include "workspace/Workspace.h"

namespace layerlint {

/// A path or glob as the config has it, relative to the root, and the config's line that names it.
struct NamedPath {
  std::string text;
  Location namedAt;
};

/// Returns the real path, or an error if it is not a file. `noun` says what the file is for, such
/// as "diagram".
Expected<std::string> resolveFile(const Workspace &workspace, const NamedPath &named,
                                  StringRef noun);

} // namespace layerlint
