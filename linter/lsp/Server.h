// `layerlint lsp`: findings in the editor, as an include is typed.
#pragma once

#include "project/Project.h"

namespace layerlint::lsp {

/// The options of the project that a folder belongs to. Nothing if it has no config.
using ProjectFinder = std::function<std::optional<ProjectOptions>(StringRef folder)>;

/// Speaks the Language Server Protocol on standard input and `out`, until the editor ends it.
/// Returns whether the editor asked for a shutdown first.
bool serve(llvm::raw_ostream &out, const ProjectFinder &findProject, StringRef version);

} // namespace layerlint::lsp
