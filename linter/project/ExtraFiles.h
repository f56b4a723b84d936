#pragma once

#include "project/Project.h"

namespace layerlint {

/// Those of the revision's `extraFiles` that the project must not see, because a fresh checkout
/// would lack them. The others count although git does not have them:
///
/// - what a build or Doxygen wrote, since every checkout generates that for itself; and
/// - a config that is not in git, with its baseline, so that both can be tried before a commit.
Strings filesToHide(const Project &project);

} // namespace layerlint
