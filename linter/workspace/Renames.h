// Asks git what has become of files that are gone.
#pragma once

#include "workspace/Revisions.h"

#include <llvm/ADT/StringMap.h>

namespace layerlint {

/// The new path for each old one. Both are absolute.
using Renames = llvm::StringMap<std::string>;

/// The files that git takes for renamed or moved between the commit `from` and `revision`. In the
/// work tree, git sees a rename only once the new file has been added to the index.
Expected<Renames> renamesSince(const Git &git, StringRef from, const Revision &revision);

/// Where the files `paths`, which `revision` lacks, have moved to. `list` is the file that names
/// them, so its last commit is the first place to look for them. The result can have other renames
/// too, and lacks the files that were deleted.
Expected<Renames> findRenames(const Git &git, const Revision &revision, ArrayRef<std::string> paths,
                              StringRef list);

} // namespace layerlint
