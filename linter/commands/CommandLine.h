// The words of a compile command, before any of them is read as an option.
#pragma once

#include "workspace/Snapshot.h"

namespace layerlint {

enum class CompilerFamily : uint8_t { Gnu, Msvc, Nvcc };

struct CommandLine {
  std::string folder;
  std::string compiler;
  CompilerFamily family = CompilerFamily::Gnu;
  /// What follows the compiler.
  Strings arguments;
};

/// Splits as a shell would, or as Windows would if the compiler is `cl`.
Strings splitCommand(StringRef command);

/// Passes over launchers such as ccache and env, and over `cd x &&` and the like.
CommandLine findCompiler(std::string folder, Strings words);

/// Replaces each `@file`, nested ones too, and appends the files to `filesRead`.
Error expandResponseFiles(const Snapshot &snapshot, CommandLine &command, Strings &filesRead);

/// The options of an nvcc command that affect preprocessing, as GCC spells them.
Strings translateNvcc(ArrayRef<std::string> arguments);

} // namespace layerlint
