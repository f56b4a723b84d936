// Finds a GCC's version and header folders from the layout of its installation, without running it.
#pragma once

#include "commands/CompileOptions.h"

#include <llvm/Support/VersionTuple.h>

namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace layerlint {

struct GccInstallation {
  /// Empty if it is unknown, or if the compiler is no GCC.
  llvm::VersionTuple version;
  /// The compiler's `lib/gcc/TARGET/VERSION`, if that exists and the same version of the C++
  /// library is installed. Clang's driver finds the library from it.
  std::string folderForDriver;
  /// The sysroot that a cross compiler uses when it gets no `--sysroot`, if it has one.
  std::string sysroot;
  /// The compiler's own header folders that Clang's driver may not know, in search order.
  Strings headerFolders;
};

/// The version at the start of a text such as `12.2.1` or `10-posix`. Empty if there is none.
llvm::VersionTuple leadingVersion(StringRef text);

/// Empty if `folder` cannot be listed.
Strings pathsInFolder(llvm::vfs::FileSystem &files, const Twine &folder);

/// Whether the compiler's name, and the name of the file that it links to, say that it is a GCC.
bool isGcc(const DriverOptions &options);

/// `target` is the prefix of the compiler's name, such as `arm-none-eabi`, or empty.
GccInstallation findGccInstallation(const DriverOptions &options, StringRef target,
                                    llvm::vfs::FileSystem &files);

/// The value of `-std=` that a GCC assumes. Empty if the version is unknown.
StringRef defaultGccStandard(llvm::VersionTuple version, Language language);

} // namespace layerlint
