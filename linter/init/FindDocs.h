// Looks for Doxygen's output in a project, so that `init` can write a `drift` rule for it.
#pragma once

#include "workspace/Workspace.h"

namespace layerlint {

/// The options of a `drift` rule, as paths relative to the root.
struct FoundDocs {
  /// The folder that holds the include maps.
  std::string maps;
  /// The Doxyfile that made them, if one was found.
  std::optional<std::string> doxyfile;
};

/// Returns the Doxygen output nearest to the root that has include maps of this project's files.
std::optional<FoundDocs> findDoxygenOutput(const Workspace &workspace);

} // namespace layerlint
