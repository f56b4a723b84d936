// Prints the result of `fix`.
#pragma once

#include "fix/Fix.h"
#include "report/Report.h"

namespace layerlint {

/// Prints the changes as one unified diff, with paths from the root.
void writeFixDiff(llvm::raw_ostream &out, const FixPlan &plan, StringRef root);

/// Says why each line that stays does so, and gives the plan's notes.
std::string renderFixReasons(const FixPlan &plan, const Folders &folders, bool useColour);

/// One line that says how many lines were removed, and which files were written.
std::string summarizeFix(const FixPlan &plan, const Folders &folders, bool isDryRun);

} // namespace layerlint
