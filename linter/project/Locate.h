// Finds the config and the root, before anything of the project is read.
#pragma once

#include "project/Project.h"

namespace layerlint {

/// What the user said of where the project is. Paths start at `currentFolder`.
struct ProjectHints {
  std::string currentFolder;
  std::optional<std::string> config, root;
  /// The config is about to be written, so none is searched for.
  bool isNew = false;
};

/// Sets `root` and `config`. The config is the named one, or else the nearest from the current
/// folder or the root upwards. The root is the named one, or else the config's folder.
Error locateProject(const ProjectHints &hints, ProjectOptions &options);

} // namespace layerlint
