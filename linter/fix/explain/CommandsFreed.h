// Counts the compile commands that would stop reading a forbidden header.
#pragma once

#include "fix/explain/LineSelection.h"

namespace layerlint {

struct CommandsFreed {
  /// How many of the commands that take the line stop reading the finding's target, once that line
  /// and the hiding lines are gone.
  size_t count = 0;
  /// The other lines with a finding for the same target that those commands take. A line of a
  /// source file is among them only if every one of the commands takes it.
  std::vector<EdgeId> hidingLines;
};

/// `findings` are all the findings of the codebase's graph, and `finding` is on an `#include` line.
CommandsFreed countCommandsFreed(const Codebase &codebase, ArrayRef<Finding> findings,
                                 const Finding &finding);

} // namespace layerlint
