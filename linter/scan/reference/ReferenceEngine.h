#pragma once

#include "scan/record/Engine.h"

namespace layerlint {

/// The engine that runs Clang's full preprocessor. It is slow, and defines what the right result
/// is.
std::unique_ptr<Engine> makeReferenceEngine(SourceTree &tree);

} // namespace layerlint
