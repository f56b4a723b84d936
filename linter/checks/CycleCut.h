// Picks the fewest lines whose removal would break every cycle that an `acyclic` rule found.
#pragma once

#include "findings/Finding.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace layerlint {

/// One line on a cycle, as a dependency between two members (files or parts) of a cycle group.
struct CycleDependency {
  uint32_t group, from, to;
  /// The index of the line's finding. `NoId` marks a line that the rule does not report, such as
  /// one in an excluded file. The cut leaves such a line alone.
  uint32_t finding = NoId;
};

/// Sets `isInCut`, `isInTiedCut` and `cycleSummary` in the findings. `nameOf` names a member.
void markCheapestCuts(std::vector<CycleDependency> dependencies, bool isBetweenParts,
                      llvm::function_ref<std::string(uint32_t)> nameOf,
                      std::vector<Finding> &findings);

} // namespace layerlint
