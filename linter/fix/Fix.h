// Plans and prints the edits of `fix`. docs/fixing.md says what it promises.
#pragma once

#include "fix/edit/FileChange.h"
#include "fix/explain/LineSelection.h"
#include "report/Report.h"

namespace layerlint {

struct FixRequest {
  std::vector<LineFilter> filters;
  /// A forbidden include may move from a header into the source files that need it.
  bool allowsMove = false;
};

struct FixPlan {
  /// What became of one kind of work.
  struct Outcome {
    size_t done = 0;
    /// What stays, each with the reason as its cause. Sorted by file and line.
    std::vector<Problem> kept;

    size_t total() const { return done + kept.size(); }
  };

  /// The lines to remove, by their numbers before the edits, and the findings of the style rules.
  Outcome removals, style;
  /// Sorted by path. The baseline is among them if it has to change.
  std::vector<FileChange> changes;
  /// What the user should look at after the edits, such as documentation to generate again.
  std::vector<Problem> notes;
};

/// `analysis` is that of `project`. Nothing is written.
Expected<FixPlan> planFix(const Project &project, const Analysis &analysis,
                          const FixRequest &request);

/// Prints the changes as one unified diff, with paths from the root.
void writeFixDiff(llvm::raw_ostream &out, const FixPlan &plan, StringRef root);

/// Says why each line that stays does so, and gives the plan's notes.
std::string renderFixReasons(const FixPlan &plan, const Folders &folders, bool useColour);

/// One line that says how many lines were removed, and which files were written.
std::string summarizeFix(const FixPlan &plan, const Folders &folders, bool isDryRun);

} // namespace layerlint
