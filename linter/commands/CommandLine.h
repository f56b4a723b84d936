// Splits a compile command into words, and finds the compiler among them.
#pragma once

#include "support/Basics.h"

namespace layerlint {

/// The syntax of a compiler's options: that of GCC and Clang, of Microsoft's cl, or of nvcc.
enum class CompilerFamily : uint8_t { Gnu, Msvc, Nvcc };

struct CommandLine {
  /// The absolute folder in which the compiler runs.
  std::string folder;
  std::string compiler;
  CompilerFamily family = CompilerFamily::Gnu;
  /// The words after the compiler.
  Strings arguments;
};

/// Splits by Windows' quoting rules for `Msvc`, and by a shell's for the others.
Strings splitWords(StringRef text, CompilerFamily family);

/// `splitWords` for a whole command, whose family is not known yet.
Strings splitCommand(StringRef command);

/// Skips what precedes the compiler: launchers such as ccache and env, and `cd folder &&`.
CommandLine findCompiler(std::string folder, Strings words);

} // namespace layerlint
