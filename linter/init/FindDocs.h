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
/// Adds a sentence to `omissions` for each folder of output before it that is of no use.
std::optional<FoundDocs> findDoxygenOutput(const Workspace &workspace, Strings &omissions);

/// The sentence that says why a folder of Doxygen output got no rule.
std::string describeUnusableDocs(StringRef folder, const Twine &reason);
/// The same for the first of the errors that reading it gave.
std::string describeUnusableDocs(const Workspace &workspace, StringRef folder, Error errors);

} // namespace layerlint
