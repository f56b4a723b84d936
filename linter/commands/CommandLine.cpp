#include "commands/CommandLine.h"

#include "commands/VendorOptions.h"
#include "support/FileTypes.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>

#include <algorithm>

namespace layerlint {
namespace {

using Words = llvm::MutableArrayRef<std::string>;

bool startsWithAny(StringRef word, ArrayRef<StringRef> heads) {
  return llvm::any_of(heads, [&](StringRef head) { return word.starts_with(head); });
}

/// `NAME=value` or `--option=value`, but not a path with `=` in it.
bool isAssignment(StringRef word) {
  return word.contains('=') && word.split('=').first.find_first_of("/\\") == StringRef::npos;
}

bool isLauncher(StringRef word) {
  return isAssignment(word) ||
         llvm::is_contained<StringRef>({"ccache", "distcc", "sccache", "icecc", "icerun", "env",
                                        "buildcache", "gomacc", "pump", "time", "nice", "exec"},
                                       programName(word));
}

bool isKnownCompiler(StringRef word) {
  if (word.starts_with("-") || word.starts_with("@") || isLauncher(word) || isCFamilyFile(word))
    return false;
  const std::string name = programName(word);
  return name == "cl" || vendorOf(word) ||
         llvm::any_of(
             ArrayRef<StringRef>{"cc", "++", "clang", "clang-cl", "icx", "icpx", "icpc", "cxx"},
             [&](StringRef tail) { return name.ends_with(tail); });
}

bool isMsvc(StringRef word) {
  const std::string name = programName(word);
  return (name == "cl" && !vendorOf(word)) || name.ends_with("-cl");
}

/// Whether a word is a common option of compilers. The compiler must come before such a word.
bool isCompilerOption(StringRef word) {
  return startsWithAny(word, {"-D", "-I", "-W", "-O", "-c", "-o", "-x", "-std", "-isystem",
                              "-iquote", "-include", "--sysroot"});
}

bool isShellOperator(StringRef word) { return word == "&&" || word == "||" || word == ";"; }

/// The words of the script if `words` are `sh -c SCRIPT` or `cmd /C SCRIPT`, and otherwise `words`.
Strings withoutShell(Strings words) {
  const size_t shell = llvm::find_if_not(words, isLauncher) - words.begin();
  if (words.size() < shell + 3)
    return words;
  const bool isCmd =
      StringRef(words[shell + 1]).equals_insensitive("/c") && programName(words[shell]) == "cmd";
  if (!isCmd &&
      (words[shell + 1] != "-c" ||
       !llvm::is_contained<StringRef>({"sh", "bash", "dash", "zsh"}, programName(words[shell]))))
    return words;
  // cmd runs all the rest of its line, whether or not that is in quotes.
  const Strings script =
      isCmd && words.size() > shell + 3
          ? ArrayRef(words).drop_front(shell + 2).vec()
          : splitCommand(words[shell + 2], isCmd ? PathStyle::Windows : PathStyle::Posix);
  words.resize(shell);
  if (shell > 0)
    words.emplace_back(";");
  llvm::append_range(words, script);
  return words;
}

/// Applies the words before a program to `command`: variables, and changes of folder.
void applyPrefix(ArrayRef<std::string> words, CommandLine &command) {
  for (size_t i = 0; i < words.size(); ++i) {
    StringRef word = words[i];
    const bool takesFolder = word == "cd" || word == "chdir" || word == "--chdir" ||
                             (word == "-C" && programName(words.front()) == "env");
    if (word == "cd" && i + 2 < words.size() && StringRef(words[i + 1]).equals_insensitive("/d"))
      ++i;
    if (takesFolder && i + 1 < words.size())
      command.folder = joinPath(command.folder, StringRef(words[++i]).rtrim(';'));
    else if (word.consume_front("--chdir="))
      command.folder = joinPath(command.folder, word);
    else if (isAssignment(word) && !word.starts_with("-"))
      command.environment.push_back(word.rtrim(';').str());
  }
}

/// The position of a known compiler in one program's words, or their size if there is none.
size_t positionOfKnownCompiler(Words words) {
  const auto *options = llvm::find_if(words, isCompilerOption);
  for (const auto *word = words.begin(); word != options; ++word) {
    // In `wrapper -T /opt/gcc`, the word that looks like a compiler is the value of an option.
    const StringRef before = word == words.begin() ? "" : StringRef(word[-1]);
    const bool isValue = before == "cd" || (before.starts_with("-") && !before.starts_with("--") &&
                                            !isLauncher(words.front()));
    if (!isValue && isKnownCompiler(*word))
      return word - words.begin();
  }
  return words.size();
}

/// Splits a line such as `mkdir -p out && g++ -c a.cpp` into the words of each program.
SmallVector<Words> splitPrograms(Words words) {
  SmallVector<Words> programs;
  while (!words.empty()) {
    const size_t length = llvm::find_if(words, isShellOperator) - words.begin();
    if (length > 0)
      programs.push_back(words.take_front(length));
    words = words.drop_front(std::min(length + 1, words.size()));
  }
  return programs;
}

} // namespace

std::string programName(StringRef word) {
  const std::string lower = word.substr(word.find_last_of("/\\") + 1).lower();
  StringRef name = lower;
  name.consume_back(".exe");
  // Debian's MinGW compilers carry their thread model in their name.
  if (!name.consume_back("-posix"))
    name.consume_back("-win32");
  return name.rtrim("0123456789.").rtrim('-').str();
}

Strings splitWords(StringRef text, CompilerFamily family, PathStyle style) {
  llvm::BumpPtrAllocator arena;
  llvm::StringSaver saver(arena);
  SmallVector<const char *, 64> words;
  const bool isForWindows = family == CompilerFamily::Msvc ||
                            (family != CompilerFamily::Gnu && style == PathStyle::Windows);
  const auto tokenize =
      isForWindows ? llvm::cl::TokenizeWindowsCommandLine : llvm::cl::TokenizeGNUCommandLine;
  tokenize(text, saver, words, /*MarkEOLs=*/false);
  return {words.begin(), words.end()};
}

Strings splitCommand(StringRef command, PathStyle style) {
  if (style == PathStyle::Windows)
    return splitWords(command, CompilerFamily::Msvc);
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
  words = withoutShell(std::move(words));
  const SmallVector<Words> programs = splitPrograms(words);
  const auto *program = llvm::find_if(
      programs, [](Words each) { return positionOfKnownCompiler(each) < each.size(); });
  CommandLine command{.folder = std::move(folder), .isKnownCompiler = program != programs.end()};
  // Of several unknown programs, the one with the most words is most likely the compiler.
  if (!command.isKnownCompiler)
    program = std::ranges::max_element(programs, {}, &Words::size);
  if (program == programs.end())
    return command;

  size_t position = command.isKnownCompiler
                        ? positionOfKnownCompiler(*program)
                        : llvm::find_if_not(*program, isLauncher) - program->begin();
  for (const Words earlier : llvm::make_range(programs.begin(), program))
    applyPrefix(earlier, command);
  applyPrefix(program->take_front(position), command);

  // A launcher with no compiler after it runs the default one.
  const bool isNamed = position < program->size() && !(*program)[position].starts_with('-');
  command.compiler = isNamed ? internalPath((*program)[position++]) : "cc";
  command.arguments.assign(std::make_move_iterator(program->begin() + position),
                           std::make_move_iterator(program->end()));
  // CMake writes NMake's marks around the arguments that go into a response file.
  std::erase(command.arguments, "@<<");
  if (isMsvc(command.compiler) || llvm::is_contained(command.arguments, "--driver-mode=cl"))
    command.family = CompilerFamily::Msvc;
  else if (programName(command.compiler) == "nvcc")
    command.family = CompilerFamily::Nvcc;
  else
    command.family = vendorOf(command.compiler).value_or(CompilerFamily::Gnu);
  return command;
}

bool isCompileStep(const CommandLine &command, StringRef file, StringRef output) {
  // CMake scans a source for C++20 modules with a second command, which writes a .ddi file.
  if (command.compiler.empty() || extensionOf(output) == ".ddi")
    return false;
  if (command.isKnownCompiler)
    return true;
  auto hasOption = [&](ArrayRef<StringRef> heads) {
    return llvm::any_of(command.arguments,
                        [&](StringRef word) { return startsWithAny(word, heads); });
  };
  const bool hasPreprocessorOption =
      hasOption({"-I", "-D", "/I", "/D", "-isystem", "-std=", "--include", "--define", "-x", "@"});
  const bool hasCompileOption = hasOption({"-c", "/c"});
  if (output.empty())
    return hasPreprocessorOption || (hasCompileOption && !isHeaderFile(file));
  if (llvm::is_contained<StringRef>({".o", ".obj", ".lo", ".gch", ".pch", ".pcm", ".bc"},
                                    extensionOf(output)))
    return hasPreprocessorOption || hasCompileOption || !isHeaderFile(file);
  return hasPreprocessorOption && hasCompileOption && !isCFamilyFile(output);
}

} // namespace layerlint
