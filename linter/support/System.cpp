// The part of System.h that is the same everywhere. SystemPosix.cpp and SystemWindows.cpp have the
// rest.
#include "support/System.h"

#include "support/Paths.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>

namespace layerlint::sys {

std::optional<std::string> findProgram(StringRef name) {
  const std::string file =
      name.str() + (IsWindows && !name.ends_with_insensitive(".exe") ? ".exe" : "");
  const std::string folders = llvm::sys::Process::GetEnv("PATH").value_or("");
  for (const StringRef folder : llvm::split(folders, llvm::sys::EnvPathSeparator))
    if (std::string path = joinPath(internalPath(folder.trim('"')), file);
        isAbsolute(path) && llvm::sys::fs::is_regular_file(path))
      return path;
  return std::nullopt;
}

} // namespace layerlint::sys
