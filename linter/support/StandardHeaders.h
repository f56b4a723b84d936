// Tells the headers of the C and C++ standard libraries from all others.
#pragma once

#include "support/Basics.h"

namespace layerlint {

/// `spelling` has no angle brackets, as in "vector" or "stdio.h". POSIX headers are not standard.
bool isStandardHeader(StringRef spelling);

} // namespace layerlint
