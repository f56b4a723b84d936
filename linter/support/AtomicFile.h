#pragma once

#include "support/Basics.h"

namespace layerlint {

/// Fills a temporary file beside `path`, then renames it, so that a full disk or a signal leaves
/// the old content whole. A symlink at `path` is replaced, not followed.
Error writeAtomically(StringRef path, StringRef content);

/// Writes to a path that the user gave on the command line: atomically, making its folder and
/// following a symlink, or directly if it is a device or a pipe such as /dev/stdout.
Error writeOutput(StringRef path, StringRef content);

} // namespace layerlint
