// Decides which entries of a baseline are no longer needed. A team shares one baseline between
// builds, and a developer's is often smaller than CI's: it has fewer targets, takes other `#if`
// branches, or lacks generated headers and submodules. So an entry goes only if the text that
// caused it is gone, or if this run judged the same line, header and targets and found nothing.
#pragma once

#include "baseline/Baseline.h"

namespace layerlint {

struct Pruning {
  /// All that stays.
  Baseline remaining;
  /// The entries, or the sources of entries, that go.
  Baseline removed;
  /// The entries of `limit` rules whose count is lower than before, with the new count.
  Baseline lowered;
  /// What stays although it matches no finding, since another build may need it.
  Baseline keptUnseen;
};

/// If it cannot be found out what other builds need, all stays.
Pruning prune(const Baseline &baseline, const Project &project, const Analysis &analysis);

/// The warnings in the baseline file for what `prune` would remove or lower.
std::vector<Finding> warnOfStaleEntries(const Baseline &baseline, const Project &project,
                                        const Analysis &analysis);

/// `pruning.remaining`, with exact entries in place of the loose ones where that cannot fail a
/// check in another build.
Baseline withExactEntries(const Pruning &pruning, const Project &project, const Analysis &analysis);

} // namespace layerlint
