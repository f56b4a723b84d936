#pragma once

#include "support/Basics.h"

namespace layerlint {

/// The changes from `before` to `after` with three lines of context, in the format that `git apply`
/// and `patch -p1` read. `name` is a relative path. Empty if the texts are equal.
std::string unifiedDiff(StringRef name, StringRef before, StringRef after);

} // namespace layerlint
