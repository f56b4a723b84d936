#pragma once

#include "support/Basics.h"

namespace layerlint {

/// A rule in the syntax that Make, Ninja and CMake read from compilers.
std::string formatDepfile(StringRef target, Strings prerequisites);

} // namespace layerlint
