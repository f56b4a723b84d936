// Reads the commands of NVIDIA's nvcc, whose options are not in Clang's table.
#pragma once

#include "commands/CompileOptions.h"
#include "workspace/Snapshot.h"

namespace layerlint {

/// An nvcc command, as the command that nvcc would give its host compiler.
struct NvccHostCommand {
  /// The value of `-ccbin`, which is a program or its folder. Empty for the default.
  std::string compiler;
  /// As GCC spells them.
  Strings arguments;
};

NvccHostCommand translateNvcc(ArrayRef<std::string> arguments);

/// What nvcc takes from its own installation.
struct CudaToolkit {
  std::vector<IncludeFolder> includeFolders;
  /// `#define` lines for `__CUDACC_VER_MAJOR__` and its kin.
  std::string versionMacros;
  /// The `#include` line for the header that nvcc puts before every CUDA source, if it exists.
  std::string runtimeInclude;
};

/// `nvcc` is the compiler's absolute path. If the version is not to be found there, it is 12.0.
CudaToolkit findCudaToolkit(const Snapshot &snapshot, StringRef nvcc);

} // namespace layerlint
