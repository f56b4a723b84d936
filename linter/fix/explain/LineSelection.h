// Decides which lines `explain` and `fix` work on, and which they may not edit.
#pragma once

#include "fix/edit/FileChange.h"
#include "fix/explain/Codebase.h"

namespace layerlint {

/// An `#include` line and its findings. A line has several if it breaks several rules, and may have
/// none if it was asked for by its number.
struct FlaggedLine {
  Position position;
  std::string file;
  /// These belong to the analysis that the line was selected from.
  EdgeId edge;
  std::vector<const Finding *> findings;
};

/// A `FILE[:LINE]` argument. `path` is absolute, and may be a folder. Line 0 means every line.
using LineFilter = Location;

/// The lines that the filters name by number, and those with findings that match a filter, or all
/// of them if there is no filter. Sorted by file name and line. Fails if a filter names no file of
/// the project, or a line that is no `#include`.
Expected<std::vector<FlaggedLine>> selectLines(const Codebase &codebase, const Analysis &analysis,
                                               ArrayRef<LineFilter> filters);

std::vector<Position> positionsOf(ArrayRef<const FlaggedLine *> lines);

/// Says why the line is not for a tool to remove, whatever its file uses. Empty if it is.
std::string obstacleInLine(const FlaggedLine &line, const IncludeGraph &graph,
                           const Codebase &codebase);

/// Says why the line must not be removed, as a sentence. Empty if nothing speaks against it.
std::string obstacleToRemoving(const FlaggedLine &line, const IncludeGraph &graph,
                               const Codebase &codebase);

/// Says why the file must not be edited, as a sentence that names it. Empty if it may be.
std::string obstacleToEditing(FileId file, const Codebase &codebase);

/// What the edits make of the bytes that the files had when they were first read.
std::vector<FileChange> changesOf(const Edits &edits, const Codebase &codebase);

} // namespace layerlint
