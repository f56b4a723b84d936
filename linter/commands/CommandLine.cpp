#include "commands/CommandLine.h"

#include "support/FileTypes.h"
#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>

namespace layerlint {
namespace {

/// A program's name in lower case, without its folder, version and `.exe`. For
/// `C:\bin\arm-none-eabi-G++-12.exe`, that is `arm-none-eabi-g++`.
std::string programName(StringRef word) {
  const std::string lower = word.substr(word.find_last_of("/\\") + 1).lower();
  StringRef name = lower;
  name.consume_back(".exe");
  return name.rtrim("0123456789.").rtrim('-').str();
}

bool isLauncher(StringRef word) {
  return word.contains('=') ||
         llvm::is_contained<StringRef>({"ccache", "distcc", "sccache", "icecc", "icerun", "env",
                                        "buildcache", "gomacc", "pump", "time", "nice"},
                                       programName(word));
}

bool isCompiler(StringRef word) {
  if (word.starts_with("-") || word.starts_with("@") || isLauncher(word) || isCFamilyFile(word))
    return false;
  const std::string name = programName(word);
  return name == "cl" || llvm::any_of(ArrayRef<StringRef>{"cc", "++", "clang", "clang-cl", "icx",
                                                          "icpx", "icpc", "cxx"},
                                      [&](StringRef tail) { return name.ends_with(tail); });
}

bool isMsvc(StringRef word) {
  const std::string name = programName(word);
  return name == "cl" || name.ends_with("-cl");
}

/// Whether a word is a common option of compilers. The compiler must come before such a word.
bool isCompilerOption(StringRef word) {
  return llvm::any_of(ArrayRef<StringRef>{"-D", "-I", "-W", "-O", "-c", "-o", "-x", "-std",
                                          "-isystem", "-iquote", "-include", "--sysroot"},
                      [&](StringRef head) { return word.starts_with(head); });
}

bool isShellOperator(StringRef word) { return word == "&&" || word == "||" || word == ";"; }

} // namespace

Strings splitWords(StringRef text, CompilerFamily family) {
  llvm::BumpPtrAllocator arena;
  llvm::StringSaver saver(arena);
  SmallVector<const char *, 64> words;
  const auto tokenize = family == CompilerFamily::Msvc ? llvm::cl::TokenizeWindowsCommandLine
                                                       : llvm::cl::TokenizeGNUCommandLine;
  tokenize(text, saver, words, /*MarkEOLs=*/false);
  return {words.begin(), words.end()};
}

Strings splitCommand(StringRef command) {
  Strings words = splitWords(command, CompilerFamily::Gnu);
  // Splitting as a shell does has dropped the backslashes of `C:\bin\cl.exe`, so only the end of
  // the word can show that it is cl.
  const bool mayBeMsvc = llvm::any_of(ArrayRef(words).take_front(3), [](StringRef word) {
    return word.ends_with_insensitive("cl.exe") || word.ends_with("cl");
  });
  if (mayBeMsvc) {
    Strings windowsWords = splitWords(command, CompilerFamily::Msvc);
    if (llvm::any_of(ArrayRef(windowsWords).take_front(3), isMsvc))
      return windowsWords;
  }
  return words;
}

CommandLine findCompiler(std::string folder, Strings words) {
  auto start = words.begin();
  while (words.end() - start > 3 && *start == "cd" && isShellOperator(start[2])) {
    folder = joinPath(folder, start[1]);
    start += 3;
  }
  const auto options = std::find_if(start, words.end(), isCompilerOption);
  auto compiler = std::find_if(start, options, isCompiler);
  const bool followsOption = compiler != options && !isLauncher(*start) && compiler != start &&
                             StringRef(compiler[-1]).starts_with("-") &&
                             !StringRef(compiler[-1]).starts_with("--");
  if (compiler == options || followsOption)
    compiler = std::find_if_not(start, words.end(), isLauncher);

  // A launcher with no compiler after it runs the default one.
  CommandLine command{.folder = std::move(folder), .compiler = "cc"};
  if (compiler != words.end() && !compiler->starts_with('-'))
    command.compiler = std::move(*compiler++);
  command.arguments.assign(
      std::make_move_iterator(compiler),
      std::make_move_iterator(std::find_if(compiler, words.end(), isShellOperator)));
  if (isMsvc(command.compiler) || llvm::is_contained(command.arguments, "--driver-mode=cl"))
    command.family = CompilerFamily::Msvc;
  else if (programName(command.compiler) == "nvcc")
    command.family = CompilerFamily::Nvcc;
  return command;
}

} // namespace layerlint
