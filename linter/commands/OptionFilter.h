// Parses a command's options with Clang's table, and keeps those that can affect preprocessing.
//
// The filter is an allow-list. So an option that writes a file, loads a plugin or starts a program
// never reaches Clang's driver, even if a later Clang adds it.
#pragma once

#include "commands/CompileOptions.h"

#include <llvm/Support/GlobPattern.h>

namespace layerlint {

/// The options that passed the filter, by purpose.
struct FilteredOptions {
  /// The last `-x`, `/TC` or `/TP`, as `-x` spells it.
  std::string language;
  std::string standard;
  Strings driverFlags;
  std::vector<IncludeFolder> includeFolders;
  /// `-D` and `-U`, as `#define` and `#undef` lines.
  std::string macros;
  /// The values of `-include` and `-imacros`, as written.
  Strings forcedIncludes;
  /// The values of `-include-pch`, as written.
  Strings precompiledHeaders;
  /// See `CompileOptions` and `DriverOptions`.
  std::string forcingOption;
  Strings unknownOptions;
  /// The values of Clang's `--config` and GCC's `-specs`, as written.
  Strings configFiles, specFiles;
  /// False after `--no-default-config`.
  bool usesDefaultConfig = true;
};

/// How one list of options is to be read.
struct OptionContext {
  /// The folder that relative paths start from.
  StringRef folder;
  bool isMsvcStyle = false;
  /// An option is dropped if one of these matches its name, or its name and value.
  ArrayRef<llvm::GlobPattern> removed;
  /// If `folder` does not exist, the file system cannot resolve `..` from it, so `absolute` does.
  bool folderExists = true;
  /// With `isMsvcStyle`, whether an option that cl lacks is read as GCC would read it.
  bool acceptsGnuOptions = false;

  std::string absolute(StringRef path) const;
};

/// Whether the name of an option that is not understood suggests that it adds or hides headers.
bool mayAffectSearchPath(StringRef option);

/// Adds the options of `arguments` that pass the filter to `kept`.
void filterOptions(ArrayRef<std::string> arguments, const OptionContext &context,
                   FilteredOptions &kept);

} // namespace layerlint
