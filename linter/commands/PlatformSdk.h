// Finds what the compilers of Windows and macOS take from outside their command lines: Visual
// Studio's headers, and Apple's SDK. As with GCC, this goes by the layout of folders alone.
#pragma once

#include "commands/CompileOptions.h"

namespace llvm {
class Triple;
namespace vfs {
class FileSystem;
} // namespace vfs
} // namespace llvm

namespace layerlint {

/// The target that a Windows compiler's folder implies: Microsoft's or MinGW's, for some processor.
/// Empty if there is no sign of one.
std::string targetOfWindowsCompiler(const DriverOptions &options, llvm::vfs::FileSystem &files);

/// The options that lead Clang's driver to the SDK for `target`. There are none for an SDK that the
/// command or the environment names.
Strings sdkFlags(const DriverOptions &options, const llvm::Triple &target,
                 llvm::vfs::FileSystem &files);

} // namespace layerlint
