// Finds where a project's compile commands come from.
#pragma once

#include "commands/FlagFiles.h"
#include "workspace/Workspace.h"

namespace layerlint {

/// What the config or the command line says about the build.
struct BuildRequest {
  struct NamedBuild {
    /// Absolute: a folder, a `compile_commands.json` or a `compile_flags.txt`.
    std::string path;
    Location namedAt;
  };
  std::vector<NamedBuild> builds;
  std::optional<Strings> flags;
};

/// The compile databases and flags that a run uses.
struct BuildInputs {
  /// Real paths of JSON compile databases.
  Strings databases;
  std::vector<FlagSet> flagSets;
  /// The `compile_flags.txt` files that `flagSets` were read from.
  Strings flagFiles;
  /// The named builds that do not exist yet. That is no error if the config also has `flags`.
  Strings absent;
};

/// Finds the builds that `request` names or, if it names none, the project's only build. Registers
/// the folders of the databases with `workspace`, which treats them as build folders.
Expected<BuildInputs> findBuildInputs(Workspace &workspace, const BuildRequest &request);

/// Looks for a compile database or `compile_flags.txt` in the root, then in `build/`, and returns
/// the first. Failing that, returns the databases of all other build folders.
Strings discoverBuilds(const Workspace &workspace);

} // namespace layerlint
