// Clang's builtin headers, such as <stddef.h>, which are linked into the binary.
#pragma once

#include "workspace/Snapshot.h"

namespace layerlint {

/// The resource folder that Clang is given. It exists only in memory.
inline constexpr StringRef ResourceFolder = "/<layerlint>";

inline bool isBuiltinPath(StringRef path) { return path.starts_with(ResourceFolder); }

/// A snapshot that holds `ResourceFolder` and nothing else.
const Snapshot &builtinHeaders();

} // namespace layerlint
