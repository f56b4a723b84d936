// Carries an analysis over an edit to code or comments, which can only move its lines.
#pragma once

#include "project/Project.h"

namespace layerlint {

/// Gives the edges and findings in the edited files their new positions, and sorts the findings
/// again. `taken` are findings that the caller has moved out of `analysis`. Returns false if
/// something else lies in such a file, whose new line is not known. Both are then of no more use.
bool moveLines(Analysis &analysis, std::vector<Finding> &taken, const EditedFiles &edited,
               const Workspace &workspace);

} // namespace layerlint
