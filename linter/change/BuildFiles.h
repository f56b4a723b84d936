// Tells whether a change reaches the build, and so can change any finding.
#pragma once

#include "workspace/GitStatus.h"
#include "workspace/Workspace.h"

namespace layerlint {

/// Whether a file's name says that a build system reads it, to choose compiler flags or to generate
/// code. What a change to such a file does shows only in the build folder, of which there is no
/// earlier version to compare with.
bool isBuildFile(StringRef path);

/// A changed file that is no code, but that a build file mentions by name, if there is one. It may
/// be a list of flags or a code generator, whose effect the base revision would not show. This
/// reads every build file, so it is asked only when the answer matters.
std::optional<std::string> changedInputOfBuild(const Workspace &workspace, const Changes &changes);

} // namespace layerlint
