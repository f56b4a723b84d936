#pragma once

#include "support/Basics.h"

namespace layerlint {

/// Whether a file's name says that a build system reads it, to choose compiler flags or to generate
/// code. What a change to such a file does shows only in the build folder, of which there is no
/// earlier version to compare with.
bool isBuildFile(StringRef path);

} // namespace layerlint
