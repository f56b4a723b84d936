// The reasons not to edit a line or a file that can be seen without parsing anything.
#pragma once

#include "fix/explain/LineSelection.h"

namespace layerlint {

/// Says why the line must not be removed, as a sentence. Empty if nothing speaks against it.
std::string obstacleToRemoving(const FlaggedLine &line, const IncludeGraph &graph,
                               const Codebase &codebase);

/// Says why the file must not be edited, as a sentence that names it. Empty if it may be.
std::string obstacleToEditing(FileId file, const Codebase &codebase);

/// The file's bytes as they were first read. Empty if it cannot be read.
StringRef bytesOf(FileId file, const Codebase &codebase);

} // namespace layerlint
