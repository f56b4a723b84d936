// Finds where a project's compile commands come from.
#pragma once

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

/// Flags that make each source file a command.
struct FlagSet {
  /// Where relative paths start.
  std::string folder;
  Strings flags;
};

struct BuildInputs {
  /// Real paths of JSON compile databases.
  Strings databases;
  std::vector<FlagSet> flagSets;
  /// The `compile_flags.txt` files behind `flagSets`.
  Strings flagFiles;
  /// Named builds that do not exist yet, for which `flags` stood in.
  Strings absent;
};

/// Also tells `workspace` which folders hold the databases.
Expected<BuildInputs> findBuildInputs(Workspace &workspace, const BuildRequest &request);

/// The compile databases and flag files that are found without being named, best place first.
/// Several mean that the choice is the user's.
Strings discoverBuilds(const Workspace &workspace);

} // namespace layerlint
