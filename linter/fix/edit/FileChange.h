// Prints and writes changes to files.
#pragma once

#include "support/Basics.h"

namespace layerlint {

struct FileChange {
  /// A real path.
  std::string path;
  /// The bytes that the change is based on, and those that replace them.
  std::string before, after;
  /// The file with its new lines, but without the removals. Empty if it gets no line.
  std::string withAdditions;
};

/// Sorts changes by path, joins those that follow each other in one file, and drops those that undo
/// themselves.
void mergeChanges(std::vector<FileChange> &changes);

/// Says why the file on the disk must not be replaced, as in "is read-only". Empty if it may be.
std::string obstacleToWriting(StringRef path);

/// Replaces the files one by one, keeping their permissions. All additions are written before any
/// removal, so the code compiles even if the process is killed. Fails without a change if a file no
/// longer has its `before` bytes, or cannot be written. The error's help says which files, if any,
/// could not be put back.
Error writeAllOrNone(ArrayRef<FileChange> changes);

/// The changes from `before` to `after` with three lines of context, in the format that `git apply`
/// and `patch -p1` read. `name` is a relative path. Empty if the texts are equal.
std::string unifiedDiff(StringRef name, StringRef before, StringRef after);

} // namespace layerlint
