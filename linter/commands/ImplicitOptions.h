// The options that a compiler takes from outside its command line: from Clang's config files, from
// GCC's spec files, and from environment variables that the command sets.
#pragma once

#include "commands/OptionFilter.h"
#include "commands/ResponseFiles.h"

namespace layerlint {

/// The options in the config files and spec files that `kept` names, and in the config files that
/// Clang reads from its own folder. A file that is not found adds nothing. `compiler` is absolute.
Strings optionsFromFiles(const FilteredOptions &kept, const OptionContext &context,
                         StringRef compiler, ResponseFiles &files);

/// The include folders that `CPATH` and similar variables add.
std::vector<IncludeFolder> foldersFromEnvironment(const CommandLine &command, Language language,
                                                  const OptionContext &context);

} // namespace layerlint
