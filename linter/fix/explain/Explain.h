// Gives and prints the verdicts of `explain`. docs/fixing.md describes both formats.
#pragma once

#include "fix/explain/Explanation.h"
#include "fix/explain/LineSelection.h"
#include "report/Report.h"

namespace layerlint {

struct CommandsFreed {
  /// How many of the commands that take the line stop reading the finding's target, once that line
  /// and the hiding lines are gone.
  size_t count = 0;
  /// The other lines with a finding for the same target that those commands take. A line of a
  /// source file is among them only if every one of the commands takes it.
  std::vector<EdgeId> hidingLines;
};

struct ExplainedFinding {
  /// For a line without a finding, this has only the line's place and target, and no rule.
  Finding finding;
  Explanation explanation;
  CommandsFreed freed;
};

/// Explains the findings that the filters select, baselined ones too, in the order of `check`.
Expected<std::vector<ExplainedFinding>>
explainFindings(const Project &project, const Analysis &analysis, ArrayRef<LineFilter> filters);

/// Prints a plan: first the lines that can go, the cheapest and most useful first, and then the
/// symbols that keep the others. Only with `isVerbose` is each of many needed lines listed.
void writeExplainText(llvm::raw_ostream &out, ArrayRef<ExplainedFinding> findings,
                      const IncludeGraph &graph, const Folders &folders, bool isVerbose,
                      bool useColour);

void writeExplainJson(llvm::raw_ostream &out, ArrayRef<ExplainedFinding> findings,
                      const IncludeGraph &graph);

} // namespace layerlint
