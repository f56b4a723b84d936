// Repairs the findings of the style rules in a whole project. Nothing is parsed: the project is
// scanned again with the edits, which must leave each command reading the same files.
#pragma once

#include "fix/edit/FileChange.h"
#include "project/Project.h"

namespace layerlint {

struct StyleRepairs {
  size_t repaired = 0;
  /// The findings that stay, each with the reason as its cause. Lines are those after the edits.
  std::vector<Problem> kept;
  /// In the order of the repairs, so a file may have several.
  std::vector<FileChange> changes;
  /// The analysis of the edited project, if there is a change.
  std::optional<Analysis> edited;
};

/// Repairs the style findings that `isWanted` accepts. `analysis` is that of `project`. Nothing is
/// written.
Expected<StyleRepairs> repairStyle(const Project &project, const Analysis &analysis,
                                   llvm::function_ref<bool(const Finding &)> isWanted);

} // namespace layerlint
