#pragma once

#include "support/Basics.h"

#include <llvm/Support/raw_ostream.h>

namespace layerlint {

/// Returns the stream's error and clears it, since LLVM aborts when it destroys a stream with one.
std::error_code writeAndFlush(llvm::raw_fd_ostream &out, StringRef content);

/// Fills a temporary file beside `path`, then renames it, so that a full disk or a signal leaves
/// the old content whole. A symlink at `path` is replaced, not followed.
Error writeAtomically(StringRef path, StringRef content);

/// Writes to a path that the user gave on the command line: atomically, making its folder and
/// following a symlink, or directly if it is a device, a pipe or a standard stream.
Error writeOutput(StringRef path, StringRef content);

} // namespace layerlint
