// The settings of a starter config that follow from the names of a project's files.
#pragma once

#include "workspace/Workspace.h"

#include <set>

namespace layerlint {

/// Patterns for the folders that hold other people's code: by their name, or as submodules.
Strings guessExcludes(const Workspace &workspace, ArrayRef<std::string> files);

/// The usual patterns for tests, benchmarks and samples that match some of `files`. Empty if they
/// would match all of them.
Strings guessTestPatterns(ArrayRef<std::string> files);

/// Patterns for `allow_missing` that match the spellings. Three or more from one folder or one
/// generator become a single glob.
Strings patternsForSpellings(const std::set<std::string> &spellings);

} // namespace layerlint
