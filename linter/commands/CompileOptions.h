// The options of a compile command that can affect preprocessing, with every path absolute.
//
// They come in three parts, because the parts vary at different rates. A project has a handful of
// distinct driver options, each of which costs a run of Clang's driver; dozens of lists of include
// folders; and up to one set of macros for each command.
#pragma once

#include "support/FileTypes.h"

namespace layerlint {

/// What Clang's driver needs to choose a target, the language features and the system headers.
struct DriverOptions {
  /// The compiler's path. It is never run: its name gives the target, and the toolchain's headers
  /// are looked for from its folder.
  std::string compiler;
  /// Whether the compiler takes the options of Microsoft's cl.
  bool isMsvcStyle = false;
  Language language = Language::Cxx;
  /// The value of `-std=`. It is ignored if it is a standard of another language.
  std::string standard;
  /// Other options for the driver, such as `--sysroot=` and `-fno-exceptions`.
  Strings flags;
  /// The name of the file that the compiler's symlinks lead to, such as `g++-12` for `c++`.
  std::string linkedName;
  /// The names of the options that were dropped, although they may change the search path.
  Strings unknownOptions;
};

/// A folder that a command adds to the header search path.
struct IncludeFolder {
  /// The option that adds it: `-iquote`, `-I`, `-F`, `-isystem` or `-idirafter`.
  enum class Group : uint8_t { Quoted, Angled, Framework, System, After };
  Group group;
  /// Absolute, or else it starts with `=`, which stands for the toolchain's sysroot.
  std::string path;
};

struct CompileOptions {
  DriverOptions driver;
  std::vector<IncludeFolder> includeFolders;
  /// `-D`, `-U` and `-include`, written as directives that are read before the source.
  std::string predefines;
  /// The option that forces headers on the source, such as `-include` or `/FI`, for messages.
  std::string forcingOption;

  /// A hash of `driver`. Like the next two, it is the same in every run, so a cache may store it.
  uint64_t driverHash = 0;
  /// A hash of `driver` and `includeFolders`, which together decide where a header is found.
  uint64_t searchHash = 0;
  /// A hash of all three parts.
  uint64_t hash = 0;

  void computeHashes();
};

/// Whether `-std=standard` names a C++ standard.
inline bool isCxxStandard(StringRef standard) { return standard.contains("++"); }
inline bool isCxx(Language language) {
  return language == Language::Cxx || language == Language::ObjCxx;
}

} // namespace layerlint
