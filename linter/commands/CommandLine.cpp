#include "commands/CommandLine.h"

#include "support/Encoding.h"
#include "support/InputError.h"
#include "support/Limits.h"
#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>

namespace layerlint {
namespace {

Strings tokenize(StringRef text, bool asWindows) {
  llvm::BumpPtrAllocator arena;
  llvm::StringSaver saver(arena);
  SmallVector<const char *, 64> words;
  (asWindows ? llvm::cl::TokenizeWindowsCommandLine
             : llvm::cl::TokenizeGNUCommandLine)(text, saver, words, /*MarkEOLs=*/false);
  return {words.begin(), words.end()};
}

/// `g++` for `C:\bin\arm-none-eabi-G++-12.exe`, with `arm-none-eabi-` left in front.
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

/// The compiler cannot come after one of these, whatever a later word looks like.
bool isCompilerOption(StringRef word) {
  return llvm::any_of(ArrayRef<StringRef>{"-D", "-I", "-W", "-O", "-c", "-o", "-x", "-std",
                                          "-isystem", "-iquote", "-include", "--sysroot"},
                      [&](StringRef head) { return word.starts_with(head); });
}

bool isSeparator(StringRef word) { return word == "&&" || word == "||" || word == ";"; }

class ResponseFileExpander {
public:
  ResponseFileExpander(const Snapshot &snapshot, const CommandLine &command, Strings &filesRead)
      : snapshot(snapshot), command(command), filesRead(filesRead) {}

  Error expand(Strings words, StringRef holderFolder, size_t depth) {
    const bool isNvcc = command.family == CompilerFamily::Nvcc;
    for (size_t i = 0; i < words.size(); ++i) {
      StringRef name = words[i];
      if (isNvcc && (name == "--options-file" || name == "-optf") && i + 1 < words.size()) {
        name = words[++i];
      } else if (!name.consume_front("@") && !(isNvcc && name.consume_front("--options-file="))) {
        expanded.push_back(std::move(words[i]));
        continue;
      }
      if (Error error = expandFile(name, holderFolder, depth))
        return error;
    }
    return Error::success();
  }

  Strings expanded;

private:
  Error expandFile(StringRef name, StringRef holderFolder, size_t depth) {
    // GCC looks for a nested file from the working folder, Clang beside the file that names it.
    std::string path = realPath(joinPath(command.folder, name));
    if (snapshot.kindOf(path) == EntryKind::Absent)
      path = realPath(joinPath(holderFolder, name));
    if (snapshot.kindOf(path) == EntryKind::Absent) {
      // CMake names a module map that only the build writes. It holds nothing about includes.
      if (name.ends_with(".modmap"))
        return Error::success();
      return failure("the response file " + name + " does not exist");
    }
    if (depth == limits::Nesting || ++files > limits::IncludedFiles)
      return failure("the response file " + name + " nests without end");

    std::string text;
    Error error = snapshot.readInto(path, limits::ResponseFileBytes, text);
    if (error)
      return failure("the response file " + name + " " + causeOf(std::move(error)));
    bytes += text.size();
    if (bytes > limits::ResponseFileBytes)
      return failure("its response files are larger than the limit of " +
                     Twine(limits::ResponseFileBytes / limits::MiB) + " MiB");
    normalizeSource(text);
    filesRead.push_back(path);
    return expand(tokenize(text, command.family == CompilerFamily::Msvc), folderOf(path),
                  depth + 1);
  }

  const Snapshot &snapshot;
  const CommandLine &command;
  Strings &filesRead;
  size_t files = 0;
  size_t bytes = 0;
};

} // namespace

Strings splitCommand(StringRef command) {
  Strings words = tokenize(command, /*asWindows=*/false);
  // A shell's rules eat the backslashes of `C:\bin\cl.exe`, so only the end can be trusted.
  const bool mayBeMsvc = llvm::any_of(ArrayRef(words).take_front(3), [](StringRef word) {
    return word.ends_with_insensitive("cl.exe") || word.ends_with("cl");
  });
  if (mayBeMsvc) {
    Strings windowsWords = tokenize(command, /*asWindows=*/true);
    if (llvm::any_of(ArrayRef(windowsWords).take_front(3), isMsvc))
      return windowsWords;
  }
  return words;
}

CommandLine findCompiler(std::string folder, Strings words) {
  auto start = words.begin();
  while (words.end() - start > 3 && *start == "cd" && isSeparator(start[2])) {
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
      std::make_move_iterator(std::find_if(compiler, words.end(), isSeparator)));
  if (isMsvc(command.compiler) || llvm::is_contained(command.arguments, "--driver-mode=cl"))
    command.family = CompilerFamily::Msvc;
  else if (programName(command.compiler) == "nvcc")
    command.family = CompilerFamily::Nvcc;
  return command;
}

Error expandResponseFiles(const Snapshot &snapshot, CommandLine &command, Strings &filesRead) {
  ResponseFileExpander expander(snapshot, command, filesRead);
  Error error = expander.expand(std::move(command.arguments), command.folder, 0);
  command.arguments = std::move(expander.expanded);
  return error;
}

Strings translateNvcc(ArrayRef<std::string> arguments) {
  struct Spelling {
    StringRef brief, full, gnu;
  };
  static constexpr std::array<Spelling, 8> Spellings{{{"-isystem", "--system-include", "-isystem"},
                                                      {"-include", "--pre-include", "-include"},
                                                      {"-std", "--std", "-std="},
                                                      {"-Xcompiler", "--compiler-options", ""},
                                                      {"-x", "--x", "-x"},
                                                      {"-I", "--include-path", "-I"},
                                                      {"-D", "--define-macro", "-D"},
                                                      {"-U", "--undefine-macro", "-U"}}};
  Strings translated;
  for (size_t i = 0; i < arguments.size(); ++i) {
    for (const Spelling &option : Spellings) {
      StringRef value = arguments[i];
      if (!value.consume_front(option.full) && !value.consume_front(option.brief))
        continue;
      if (value.empty() && i + 1 < arguments.size())
        value = arguments[++i];
      else
        value.consume_front("=");
      // Values are lists, but a macro's own commas belong to it.
      const bool isOneValue = option.gnu == "-D" && value.find_first_of("(\"") != StringRef::npos;
      for (const StringRef item : llvm::split(value, isOneValue ? '\0' : ',')) {
        if (option.gnu.empty())
          llvm::append_range(translated, tokenize(item, /*asWindows=*/false));
        else if (!item.empty())
          translated.push_back((option.gnu + item).str());
      }
      break;
    }
  }
  return translated;
}

} // namespace layerlint
