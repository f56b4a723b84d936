// Reads compile_commands.json. Clang's own reader refuses unknown keys, takes a relative
// `directory` from wherever it happens to run, and is several times slower.
#pragma once

#include "workspace/Snapshot.h"

namespace layerlint {

struct DatabaseEntry {
  /// Absolute.
  std::string folder;
  /// As written; relative to `folder`.
  std::string file;
  std::string output;
  /// The compiler, or its launcher, comes first.
  Strings arguments;
};

Expected<std::vector<DatabaseEntry>> readCompileDatabase(const Snapshot &snapshot, StringRef path);

} // namespace layerlint
