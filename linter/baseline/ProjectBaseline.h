// A project's baseline, loaded and brought up to date with renamed files.
#pragma once

#include "baseline/Baseline.h"
#include "workspace/Renames.h"

namespace layerlint {

/// Empty if there is no baseline file, unless the config names one.
Expected<BaselineFile> loadBaseline(const Project &project);

/// The file's entries in today's terms, whichever release wrote it.
Baseline convertOldEntries(const BaselineFile &file, const Config &config,
                           const Analysis &analysis);

/// `renames` with the names that a baseline has for the paths.
llvm::StringMap<std::string> storedNamesOf(const Renames &renames, const Project &project);

/// The baseline with the new names of its files, and the new rule ids of a subproject that moved.
Baseline withRenames(Baseline baseline, const llvm::StringMap<std::string> &newNames,
                     const Config &config);

/// Converts the entries, and gives their files and parts the names that they have in the project
/// now, as far as git can tell. Returns how many files were renamed.
Expected<size_t> followRenames(BaselineFile &file, const Project &project,
                               const Analysis &analysis);

/// `followRenames` for `check`. It runs git only if some finding is new and some file of the
/// baseline is gone, so that a clean commit pays nothing. Returns notes for the report. Without an
/// answer from git the findings stay new, so that is a note too.
std::vector<Problem> followRenamesIfNeeded(BaselineFile &file, const Project &project,
                                           const Analysis &analysis);

} // namespace layerlint
