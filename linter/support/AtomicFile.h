#pragma once

#include "support/Basics.h"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <utility>

namespace layerlint {

/// Prints the content of an output to a stream, so that a large one need not be held in memory.
using ContentWriter = llvm::function_ref<void(llvm::raw_ostream &)>;

/// Returns the stream's error and clears it, since LLVM aborts when it destroys a stream with one.
std::error_code writeAndFlush(llvm::raw_fd_ostream &out, ContentWriter content);

/// The new content of a file, held in a temporary file beside it until `commit` renames that. The
/// temporary file is removed if the object is destroyed first, or if a signal ends the process.
class PendingFile {
public:
  /// The new file gets the permissions and, if possible, the owner of the file that it replaces.
  static Expected<PendingFile> create(StringRef path, ContentWriter content);
  static Expected<PendingFile> create(StringRef path, StringRef text);

  PendingFile(PendingFile &&other) noexcept
      : path(std::move(other.path)), temporary(std::exchange(other.temporary, {})) {}
  ~PendingFile();

  Error commit();

private:
  PendingFile(StringRef path, StringRef temporary) : path(path), temporary(temporary) {}

  std::string path, temporary;
};

/// Fills a temporary file beside `path`, then renames it, so that a full disk or a signal leaves
/// the old content whole. A symlink at `path` is replaced, not followed.
Error writeAtomically(StringRef path, ContentWriter content);
Error writeAtomically(StringRef path, StringRef text);

/// Writes to a path that the user gave on the command line: atomically, making its folder and
/// following a symlink, or directly if it is a device, a pipe or a standard stream.
Error writeOutput(StringRef path, ContentWriter content);
Error writeOutput(StringRef path, StringRef text);

} // namespace layerlint
