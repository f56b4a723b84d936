// Reads the options of NVIDIA's nvcc, which Clang's option table does not have.
#pragma once

#include "support/Basics.h"

namespace layerlint {

/// The options of an nvcc command that affect preprocessing, as GCC spells them.
Strings translateNvcc(ArrayRef<std::string> arguments);

} // namespace layerlint
