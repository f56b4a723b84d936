// `explain` without its output: a verdict for each finding on an `#include` line.
#pragma once

#include "fix/explain/CommandsFreed.h"
#include "fix/explain/Explanation.h"

namespace layerlint {

struct ExplainedFinding {
  /// Points into the analysis that was explained.
  const Finding *finding = nullptr;
  Explanation explanation;
  CommandsFreed freed;
};

/// Explains the findings that the filters select, baselined ones too, in the order of `check`.
Expected<std::vector<ExplainedFinding>>
explainFindings(const Project &project, const Analysis &analysis, ArrayRef<LineFilter> filters);

} // namespace layerlint
