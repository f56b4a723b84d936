// The base of a comparison: the revision that a change started from.
#pragma once

#include "project/Project.h"

namespace layerlint {

/// `project` as it is in `revision`, even if the config has moved since.
Expected<std::unique_ptr<Project>> openBase(const Project &project, const Revision &revision);

/// Judges `base` with the compile commands and CMake targets of `project`, as there are no others.
/// A folder or document that a rule names and the base lacks gives no findings.
Expected<Analysis> analyzeBase(const Project &base, const Project &project);

} // namespace layerlint
