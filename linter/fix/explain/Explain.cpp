#include "fix/explain/Explain.h"

namespace layerlint {

Expected<std::vector<ExplainedFinding>>
explainFindings(const Project &project, const Analysis &analysis, ArrayRef<LineFilter> filters) {
  const Codebase codebase(project, analysis.scan);
  Expected<std::vector<FlaggedLine>> lines = selectLines(codebase, analysis, filters);
  if (!lines)
    return lines.takeError();

  const std::vector<Explanation> explanations =
      explainLines(codebase, positionsOf(*lines), /*verifies=*/true);
  std::vector<ExplainedFinding> explained;
  for (const auto [line, explanation] : llvm::zip_equal(*lines, explanations))
    for (const Finding *finding : line.findings)
      explained.push_back({finding, explanation,
                           countCommandsFreed(codebase, analysis.results.findings, *finding)});
  return explained;
}

} // namespace layerlint
