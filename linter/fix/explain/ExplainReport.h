// Prints the result of `explain`. docs/fixing.md describes both formats.
#pragma once

#include "fix/explain/Explain.h"
#include "report/Report.h"

namespace layerlint {

/// Prints a plan: first the lines that can go, the cheapest and most useful first, and then the
/// symbols that keep the others. Only with `isVerbose` is each of many needed lines listed.
void writeExplainText(llvm::raw_ostream &out, ArrayRef<ExplainedFinding> findings,
                      const IncludeGraph &graph, const Folders &folders, bool isVerbose,
                      bool useColour);

void writeExplainJson(llvm::raw_ostream &out, ArrayRef<ExplainedFinding> findings,
                      const IncludeGraph &graph);

} // namespace layerlint
