// A project's baseline file: loading it, and replacing it.
#pragma once

#include "config/BaselineFile.h"
#include "project/Project.h"

namespace layerlint {

/// Empty if there is no baseline, unless the config names one.
Expected<Baseline> loadBaseline(const Project &project);

struct BaselineUpdate {
  /// If it is not complete, nothing was written.
  Coverage coverage;
  /// What the file had (read only for pruning), and what it has now.
  Baseline before, after;
  /// Some findings are not in `after`.
  bool leavesFindingsOut = false;
};

/// Records the project's findings in its baseline. With `prunes`, only drops those that are fixed.
Expected<BaselineUpdate> updateBaseline(const Project &project, bool prunes);

} // namespace layerlint
