// Splits a compile command into words, and finds the compiler among them.
#pragma once

#include "support/Paths.h"

namespace layerlint {

/// The syntax of a compiler's options: that of GCC and Clang, of Microsoft's cl, of nvcc, or of a
/// compiler in VendorOptions.h.
enum class CompilerFamily : uint8_t { Gnu, Msvc, Nvcc, Ti, Iar, Armcc };

struct CommandLine {
  /// The absolute folder in which the compiler runs.
  std::string folder;
  /// As written. Empty if the command is empty.
  std::string compiler;
  /// Whether `compiler` is named like one. If not, it may be a wrapper, or no compiler at all.
  bool isKnownCompiler = false;
  CompilerFamily family = CompilerFamily::Gnu;
  /// The words after the compiler.
  Strings arguments;
  /// The variables that the command sets for the compiler, as `NAME=value`.
  Strings environment;
};

/// A program's name in lower case, without its folder, version and `.exe`. For
/// `C:\bin\arm-none-eabi-G++-12.exe`, that is `arm-none-eabi-g++`.
std::string programName(StringRef word);

/// Splits text as that compiler splits a response file. GCC and Clang follow a shell's quoting
/// rules everywhere, cl follows those of Windows, and the others those of their system.
Strings splitWords(StringRef text, CompilerFamily family, PathStyle style = HostStyle);

/// Splits a whole command as its system does. One for cl is always split as on Windows.
Strings splitCommand(StringRef command, PathStyle style = HostStyle);

/// Skips what precedes the compiler: launchers such as ccache and env, `sh -c` or `cmd /C`, and
/// other programs of the same line, such as `cd folder &&`.
CommandLine findCompiler(std::string folder, Strings words);

/// Whether a command compiles `file`. `ninja -t compdb` also lists the steps that copy, archive or
/// generate files. `output` may be empty.
bool isCompileStep(const CommandLine &command, StringRef file, StringRef output);

} // namespace layerlint
