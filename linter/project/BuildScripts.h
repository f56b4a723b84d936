#pragma once

#include "project/Change.h"

namespace layerlint {

/// A changed file that is no code, but that a build file mentions by name, if there is one. It may
/// be a list of flags or a code generator, whose effect the base revision would not show. This
/// reads every build file, so it is asked only when the answer matters.
std::optional<std::string> changedInputOfBuild(const Project &project, const Change &change);

} // namespace layerlint
