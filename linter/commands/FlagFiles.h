// Reads compile_flags.txt, which holds one flag on each line.
#pragma once

#include "workspace/Snapshot.h"

#include <llvm/ADT/StringMap.h>

namespace layerlint {

inline constexpr StringRef FlagFileName = "compile_flags.txt";

/// Flags from the config or from a `compile_flags.txt`. Each source file is compiled with them, as
/// if a database had an entry for it.
struct FlagSet {
  /// The folder that relative paths in the flags start from.
  std::string folder;
  Strings flags;
  /// The real path of the file that the flags were read from. Empty for the config's flags.
  std::string file;
};

Expected<FlagSet> readFlagFile(const Snapshot &snapshot, StringRef path);

/// Finds the `compile_flags.txt` that applies to a source file. As in clangd, that is the nearest
/// one in the file's folder or above it.
class NearestFlagFile {
public:
  explicit NearestFlagFile(const Snapshot &snapshot) : snapshot(snapshot) {}

  /// The flags of the nearest flag file between `outer.folder` and `source`, or else `outer`. The
  /// config's flags are never replaced.
  Expected<const FlagSet *> find(const FlagSet &outer, StringRef source);

private:
  const Snapshot &snapshot;
  llvm::StringMap<std::optional<FlagSet>> byFolder;
};

} // namespace layerlint
