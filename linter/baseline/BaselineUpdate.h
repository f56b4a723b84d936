// `layerlint baseline` without its output: work out the new baseline, and replace the file.
#pragma once

#include "baseline/Pruning.h"

namespace layerlint {

/// What `updateBaseline` did.
struct BaselineUpdate {
  /// If the scan was not complete, nothing was written, and the other fields are empty.
  Coverage coverage;
  /// How many entries the baseline has now.
  size_t entries = 0;
  /// What the baseline allows now and did not before.
  Baseline added;
  Pruning pruning;
  size_t renamedFiles = 0;
  /// The file was in an older format.
  bool wasUpgraded = false;
  /// The old file had the marks of a merge conflict, of which both sides were kept.
  bool hadConflict = false;
  /// The old file could not be read, so it was replaced without a comparison.
  bool wasUnreadable = false;
  /// Some findings are not in the baseline, as pruning adds nothing.
  bool leavesFindingsOut = false;
};

/// Records the project's findings in its baseline. With `prunes`, only drops those that are fixed.
Expected<BaselineUpdate> updateBaseline(const Project &project, bool prunes);

/// The text of a baseline file at `path`. Fails if that is too large for `check` to read.
Expected<std::string> formatReadableBaseline(const Baseline &baseline, const BaselineFile &previous,
                                             StringRef path);

} // namespace layerlint
