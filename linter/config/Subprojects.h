// Finds the configs in folders below the root, which `subprojects` can apply.
#pragma once

#include "config/Config.h"

namespace layerlint {

/// The folders that the `subprojects` entries select and that have a config, sorted. Like `base`,
/// where the entries start, they are relative to the root and end in `/`. Reports each plain entry
/// that selects none.
Strings findSubprojects(const Workspace &workspace, StringRef base, ArrayRef<LocatedText> entries,
                        ErrorList &errors);

/// The names of the configs that `config` does not apply, in the folders above `files`. Those are
/// relative to the root.
Strings findUnappliedConfigs(const Workspace &workspace, const Config &config,
                             ArrayRef<StringRef> files);

} // namespace layerlint
