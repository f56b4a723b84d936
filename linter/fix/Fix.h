// `fix` without its output, and without writing: the edits that can be verified, and why each other
// line has to stay. docs/fixing.md says what "verified" promises.
#pragma once

#include "fix/edit/WriteFiles.h"
#include "fix/explain/LineSelection.h"

namespace layerlint {

struct FixRequest {
  std::vector<LineFilter> filters;
  /// A forbidden include may move from a header into the source files that need it.
  bool allowsMove = false;
};

struct LineOutcome {
  /// The file's name, and the line's number before the edits.
  std::string file;
  unsigned line = 0;
  /// Why the line stays. Empty if it is removed.
  std::string reason;
};

struct FixPlan {
  /// Sorted by file and line.
  std::vector<LineOutcome> lines;
  /// Sorted by path. The baseline is among them if it has to change.
  std::vector<FileChange> changes;
  /// What the user should look at after the edits, such as documentation to generate again.
  std::vector<Problem> notes;
};

/// `analysis` is that of `project`. Nothing is written.
Expected<FixPlan> planFix(const Project &project, const Analysis &analysis,
                          const FixRequest &request);

} // namespace layerlint
