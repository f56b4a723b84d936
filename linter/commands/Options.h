// Sorts a command's options, as Clang parses them, into those that can affect preprocessing and
// the rest.
//
// Only listed kinds of option are kept. So an option that writes a file, loads a plugin or starts
// a program never reaches Clang's driver, whether or not it existed when this was written.
#pragma once

#include "commands/Profile.h"

#include <llvm/Support/GlobPattern.h>

namespace layerlint {

struct KeptOptions {
  /// The last `-x`, `/TC` or `/TP`, as `-x` spells it.
  std::string language;
  std::string standard;
  Strings dialectFlags;
  std::vector<SearchEntry> search;
  /// `#define` and `#undef` lines.
  std::string macros;
  /// As written.
  Strings forcedIncludes;
  Strings precompiledHeaders;
};

struct OptionContext {
  /// Where relative paths start.
  StringRef folder;
  bool isMsvcStyle = false;
  /// An option is dropped if one of these matches its name, or its name and value.
  ArrayRef<llvm::GlobPattern> removed;
  /// If `folder` is gone, `..` cannot be left to the file system.
  bool folderExists = true;
  /// With `isMsvcStyle`: an option that cl lacks is read as GCC would read it.
  bool acceptsGnuOptions = false;

  std::string absolute(StringRef path) const;
};

void keepOptions(ArrayRef<std::string> arguments, const OptionContext &context, KeptOptions &kept);

} // namespace layerlint
