#pragma once

#include "fix/explain/RemovalTrial.h"

namespace layerlint {

/// Tells from the include graph alone which files an edit can affect, and so have to be checked.
class Impact {
public:
  explicit Impact(const Codebase &codebase);

  /// The files that reach fewer headers under `after` than under `before`, sorted by name.
  std::vector<FileId> filesThatLoseHeaders(ArrayRef<Position> removed, const Edits &before,
                                           const Edits &after) const;
  /// Whether the file reaches one of the lines by includes that compile commands take.
  bool isCompiledWith(FileId file, ArrayRef<Position> lines) const;

private:
  const Codebase &codebase;
  /// The lines that compile commands take; those and the ones that inferred commands take; and all.
  IncludeReachability activeLines, takenLines, allLines;
};

} // namespace layerlint
