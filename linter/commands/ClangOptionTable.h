// The table of the options that Clang's driver knows. It moved between Clang 19 and 22.
#pragma once

#include <llvm/Config/llvm-config.h>

#if LLVM_VERSION_MAJOR >= 22
#include <clang/Options/Options.h>
#else
#include <clang/Driver/Options.h>
#endif

namespace layerlint {

#if LLVM_VERSION_MAJOR >= 22
namespace clangopt = clang::options;
inline const llvm::opt::OptTable &clangOptionTable() { return clang::getDriverOptTable(); }
#else
namespace clangopt = clang::driver::options;
inline const llvm::opt::OptTable &clangOptionTable() { return clang::driver::getDriverOptTable(); }
#endif

} // namespace layerlint
