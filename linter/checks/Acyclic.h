// What the two forms of the `acyclic` rule share: cycles between files, and between parts.
#pragma once

#include "checks/Check.h"
#include "graph/Cycles.h"

namespace layerlint {

/// Returns a finding for each line that lies on a cycle between the captured parts.
std::vector<Finding> checkPartCycles(const AcyclicOptions &options, CheckContext &context);

/// Makes a finding on the cycle's first line. The caller adds the message.
Finding findingOnCycle(const IncludeGraph &graph, const CycleEdge &cycle);

/// Whether the file `inlines` is named as if it held the inline definitions of `header`. It may be
/// beside the header or, as in Boost, in an impl/ or detail/ folder.
bool holdsInlinesOf(StringRef inlines, StringRef header);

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
