// Reads layerlint-targets.json, which integrations/cmake/Targets.cmake writes.
#pragma once

#include "commands/cmake/CMakeTargets.h"
#include "workspace/Snapshot.h"

namespace layerlint {

inline constexpr StringRef TargetsFileName = "layerlint-targets.json";

/// Advice for a build that has no targets file, or one that a configure no longer updates.
inline constexpr StringRef HowToWriteTargets =
    "run `layerlint cmake-script > layerlint.cmake`, and configure the build again with "
    "-DCMAKE_PROJECT_INCLUDE=$PWD/layerlint.cmake";

/// Reads the targets file beside each compile database. A target that several builds have gets the
/// links and files of all. Fails if a file is missing, or if a CMake file has changed since.
Expected<CMakeTargets> readCMakeTargets(const Snapshot &snapshot, ArrayRef<std::string> databases);

} // namespace layerlint
