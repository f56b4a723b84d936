#pragma once

#include "config/YamlReader.h"
#include "workspace/Workspace.h"

namespace layerlint {

/// Returns the real path of a file that the config names, or an error on that line of the config if
/// it is not a file. `noun` says what the file is for, such as "diagram".
Expected<std::string> resolveFile(const Workspace &workspace, const LocatedText &named,
                                  StringRef noun);

} // namespace layerlint
