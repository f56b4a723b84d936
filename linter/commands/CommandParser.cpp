#include "commands/CommandParser.h"

#include "commands/ImplicitOptions.h"
#include "commands/VendorOptions.h"
#include "support/FileTypes.h"
#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace layerlint {
namespace {

std::optional<StringRef> withoutPchSuffix(StringRef path) {
  if (path.consume_back(".gch") || path.consume_back(".pch"))
    return path;
  return std::nullopt;
}

/// Where PATH leads for a program's name, or else where a system would install it.
std::string findOnPath(const Snapshot &snapshot, StringRef name) {
  if (std::optional<std::string> path = snapshot.findProgram(name))
    return *path;
  // Windows has no such place, and MinGW may lack `cc`.
  const std::optional<std::string> gcc =
      IsWindows && name == "cc" ? snapshot.findProgram("gcc") : std::nullopt;
  return joinPath(gcc ? folderOf(*gcc) : "/usr/bin", name);
}

bool namesSource(StringRef word, StringRef file) {
  const StringRef name = file.substr(file.find_last_of("/\\") + 1);
  return word == file ||
         (!word.starts_with("-") && !word.contains('=') && !word.starts_with("/FI") &&
          !word.starts_with("/T") && word.substr(word.find_last_of("/\\") + 1) == name);
}

/// Bazel's extractor repeats a source's command for each header that the source reads. Such a
/// header need not compile by itself.
bool isForAnotherSource(const CommandLine &command, StringRef file) {
  return !isSourceFile(file) && llvm::none_of(command.arguments, [&](StringRef word) {
    return namesSource(word, file);
  }) && llvm::any_of(command.arguments, [](StringRef word) {
    return !word.starts_with("-") && isSourceFile(word);
  });
}

/// Removes the source and the outputs, so that the commands of one target have equal arguments.
void dropPerFileWords(CommandLine &command, StringRef file) {
  Strings kept;
  kept.reserve(command.arguments.size());
  bool hasLanguage = false, isLanguageFinal = false;
  for (size_t i = 0; i < command.arguments.size(); ++i) {
    const StringRef word = command.arguments[i];
    const StringRef before = kept.empty() ? "" : StringRef(kept.back());
    if (before.starts_with("-X") || before == "-include" || before == "-imacros") {
      kept.push_back(word.str());
    } else if (word == "-o" || word == "-MF" || word == "-MT" || word == "-MQ") {
      ++i;
    } else if (namesSource(word, file)) {
      // A later `-x` is for the inputs that follow it, as in `-x c++ a.c -x none b.o`.
      isLanguageFinal = hasLanguage;
    } else if (word.starts_with("-x") && isLanguageFinal) {
      i += word == "-x" ? 1 : 0;
    } else if (command.family != CompilerFamily::Msvc || !word.substr(1).starts_with("Fo")) {
      hasLanguage = hasLanguage || word.starts_with("-x");
      kept.push_back(std::move(command.arguments[i]));
    }
  }
  command.arguments = std::move(kept);
}

std::optional<Language> chooseLanguage(StringRef stated, StringRef file, StringRef compiler) {
  if (stated.empty() || stated == "none") {
    const std::optional<Language> implied = languageOfFile(file);
    if (!implied && !isHeaderFile(file))
      return std::nullopt;
    if (implied.value_or(Language::C) == Language::C)
      return baseName(compiler).contains("++") ? Language::Cxx : Language::C;
    return implied;
  }
  stated.consume_back("-header");
  if (stated == "c" || stated == "cl" || stated == "assembler-with-cpp")
    return Language::C;
  if (stated.starts_with("objective-c"))
    return stated.contains("++") ? Language::ObjCxx : Language::ObjC;
  if (stated.starts_with("c++") || stated == "cu" || stated == "cuda" || stated == "hip" ||
      stated == "clcpp" || stated == "hlsl")
    return Language::Cxx;
  return std::nullopt;
}

} // namespace

std::string CommandParser::sourceOf(const DatabaseEntry &entry) {
  const bool hasWindowsSeparators =
      StringRef(entry.file).contains('\\') && !paths.isFile(joinPath(entry.folder, entry.file));
  return OptionContext{.folder = entry.folder,
                       .isMsvcStyle = hasWindowsSeparators,
                       .folderExists = isAbsolute(entry.file) || paths.isFolder(entry.folder)}
      .absolute(entry.file);
}

CommandLine CommandParser::commandOf(const DatabaseEntry &entry) {
  Strings words = entry.words();
  // CMake names a program by its short name if its path has a space, as AR10B2~1.EXE for
  // arm-none-eabi-g++.exe. Only the long name tells which compiler it is.
  for (std::string &word : llvm::MutableArrayRef(words).take_front(IsWindows ? 3 : 0)) {
    if (!StringRef(word).ends_with_insensitive(".exe") ||
        !baseName(internalPath(word)).contains('~'))
      continue;
    const auto [known, isNew] = longNames.try_emplace(joinPath(entry.folder, word));
    if (isNew)
      known->second = workspace.snapshot().realPath(known->first());
    word = known->second;
  }
  return findCompiler(entry.folder, std::move(words));
}

void CommandParser::recordPrecompiledHeader(const DatabaseEntry &entry) {
  if (!isHeaderFile(entry.file) || !isCompileStep(commandOf(entry), entry.file, entry.output))
    return;
  StringRef output = entry.output;
  // GCC also accepts a folder of variants, which qmake uses: app.gch/c++.
  if (folderOf(output).ends_with(".gch"))
    output = folderOf(output);
  const StringRef name = baseName(withoutPchSuffix(output).value_or(entry.file));
  precompiledHeaders.try_emplace(name, sourceOf(entry));
}

std::string CommandParser::forcedIncludes(const FilteredOptions &kept,
                                          const OptionContext &context) {
  std::string directives;
  auto include = [&](StringRef header) { directives += ("#include \"" + header + "\"\n").str(); };
  // A compiler looks for a forced header in its working folder, then in the include folders. In
  // Meson's builds only the precompiled form is there, so the header's own command is tried last.
  auto locate = [&](StringRef name) -> std::optional<std::string> {
    if (std::string path = context.absolute(name); paths.isFile(path))
      return path;
    for (const IncludeFolder &folder : kept.includeFolders)
      if (isAbsolute(folder.path) && paths.isFile(joinPath(folder.path, name)))
        return name.str();
    if (auto known = precompiledHeaders.find(baseName(name)); known != precompiledHeaders.end())
      return known->second;
    return std::nullopt;
  };

  for (const std::string &compiled : kept.precompiledHeaders) {
    const StringRef header = withoutPchSuffix(compiled).value_or(compiled);
    if (llvm::any_of(kept.forcedIncludes,
                     [&](StringRef forced) { return baseName(forced) == baseName(header); }))
      continue;
    std::optional<std::string> found;
    for (const StringRef extension : {"", ".h", ".hpp", ".hxx"})
      if (!found && isHeaderFile((header + extension).str()))
        found = locate((header + extension).str());
    if (!found)
      found = locate(baseName(header));
    if (found || kept.forcedIncludes.empty())
      include(found.value_or(header.str()));
  }
  for (const std::string &name : kept.forcedIncludes)
    include(locate(name).value_or(name));
  return directives;
}

const CommandParser::CompilerPath &CommandParser::locateCompiler(const CommandLine &command) {
  const bool hasFolder = StringRef(command.compiler).contains('/');
  const std::string written =
      hasFolder ? joinPath(command.folder, command.compiler) : command.compiler;
  auto [entry, added] = compilers.try_emplace(written);
  if (added) {
    const std::string path = hasFolder ? written : findOnPath(workspace.snapshot(), written);
    // If the compiler is a symlink, its own name gives the target, and the headers are near the
    // file that it leads to.
    const Snapshot &snapshot = workspace.snapshot();
    std::string real = snapshot.realPath(path);
    // A symlink to ccache stands for the compiler of the same name.
    if (programName(real) == "ccache")
      real = snapshot.realPath(joinPath(folderOf(real), baseName(path)));
    // On macOS, /usr/bin/gcc and /usr/bin/c++ start Apple's Clang through xcrun.
    const bool isApples = paths.isFile(joinPath(folderOf(real), "xcrun"));
    entry->second = {joinPath(folderOf(real), baseName(path)),
                     isApples ? "clang" : baseName(real).str()};
  }
  return entry->second;
}

const CompileOptions &CommandParser::intern(CompileOptions options) {
  options.computeHashes();
  const uint64_t hash = options.hash;
  return byHash.try_emplace(hash, std::move(options)).first->second;
}

void CommandParser::useHostCompiler(CommandLine &command) {
  NvccHostCommand host = translateNvcc(command.arguments);
  command.arguments = std::move(host.arguments);
  // With `gcc` and not `g++`, a .c file stays C, as it does for nvcc.
  const StringRef usual = IsWindows ? "cl" : "gcc";
  if (host.compiler.empty())
    command.compiler = usual;
  else if (std::string path = joinPath(command.folder, host.compiler); paths.isFolder(path))
    command.compiler = joinPath(path, usual);
  else
    command.compiler = internalPath(host.compiler);
}

const CudaToolkit &CommandParser::cudaToolkitOf(StringRef compiler) {
  auto [known, isNew] = cudaToolkits.try_emplace(compiler);
  if (isNew)
    known->second = findCudaToolkit(workspace.snapshot(), compiler);
  return known->second;
}

// GPU sources are read as plain C++ with their compiler's macros, because Clang's own CUDA and HIP
// modes need the vendor's SDK.
void CommandParser::addGpuOptions(CompileOptions &options, StringRef written, StringRef language,
                                  StringRef file) {
  const std::string name = programName(written);
  const bool isNvcc = name == "nvcc";
  if (language.empty() || language == "none")
    language = extensionOf(file).substr(1);
  const bool isHip = language == "hip" || (name == "hipcc" && isCxx(options.driver.language));
  const bool isCuda = !isHip && (language == "cu" || language == "cuda");
  if (isHip) {
    options.predefines += "#define __HIP__ 1\n#define __HIPCC__ 1\n";
    options.includeFolders.push_back(
        {IncludeFolder::Group::After, joinPath(folderOf(written), "../include")});
  }
  if (!isNvcc && !isCuda)
    return;
  const CudaToolkit &toolkit = cudaToolkitOf(written);
  if (StringRef(name).contains("clang"))
    options.predefines += "#define __CUDA__ 1\n";
  else
    options.predefines += toolkit.versionMacros;
  if (isCuda)
    options.predefines += "#define __CUDACC__ 1\n";
  if (isNvcc) {
    options.predefines += "#define __NVCC__ 1\n";
    llvm::append_range(options.includeFolders, toolkit.includeFolders);
  }
}

const CompileOptions *CommandParser::parseOptions(CommandLine command, StringRef file) {
  const std::string written = locateCompiler(command).path;
  const bool isNvcc = command.family == CompilerFamily::Nvcc;
  if (isNvcc)
    useHostCompiler(command);
  const CompilerPath &compiler = locateCompiler(command);
  const OptionContext context{command.folder, command.family == CompilerFamily::Msvc, edits.removed,
                              paths.isFolder(command.folder)};
  FilteredOptions kept, extra;
  filterOptions(command.arguments, context, kept);
  // Options from files come first, so that those of the command override them.
  if (Strings all = optionsFromFiles(kept, context, compiler.path, responses); !all.empty()) {
    llvm::append_range(all, command.arguments);
    filterOptions(all, context, kept = {});
  }
  const OptionContext extraContext{
      .folder = workspace.root(), .isMsvcStyle = context.isMsvcStyle, .acceptsGnuOptions = true};
  filterOptions(edits.added, extraContext, kept);

  // An `-include` in `extra_flags` is relative to the root and not to the command's folder, so it
  // is taken out of `kept` and looked up separately.
  filterOptions(edits.added, extraContext, extra);
  kept.forcedIncludes.resize(kept.forcedIncludes.size() - extra.forcedIncludes.size());
  kept.precompiledHeaders.resize(kept.precompiledHeaders.size() - extra.precompiledHeaders.size());

  const std::optional<Language> language = chooseLanguage(kept.language, file, written);
  if (!language)
    return nullptr;
  CompileOptions options{.driver = {compiler.path, context.isMsvcStyle, *language, kept.standard,
                                    kept.driverFlags, compiler.linkedName, kept.unknownOptions},
                         .includeFolders = kept.includeFolders,
                         .forcingOption = kept.forcingOption};
  llvm::append_range(options.includeFolders, foldersFromEnvironment(command, *language, context));
  addGpuOptions(options, written, kept.language, file);
  // Assembly is read as C, which has the same directives.
  if (kept.language == "assembler-with-cpp" || extensionOf(file) == ".S" ||
      extensionOf(file) == ".sx")
    options.predefines += "#define __ASSEMBLER__ 1\n";
  options.predefines += kept.macros;
  if (isNvcc && StringRef(options.predefines).contains("#define __CUDACC__ "))
    options.predefines += cudaToolkitOf(written).runtimeInclude;
  options.predefines += forcedIncludes(kept, context) + forcedIncludes(extra, extraContext);
  return &intern(std::move(options));
}

Expected<const CompileOptions *> CommandParser::parse(const DatabaseEntry &entry) {
  CommandLine command = commandOf(entry);
  if (!isCompileStep(command, entry.file, entry.output))
    return nullptr;
  std::erase_if(command.arguments, [&](StringRef word) {
    return word.starts_with("@") &&
           llvm::any_of(edits.removed, [&](const auto &pattern) { return pattern.match(word); });
  });
  if (Error error = responses.expand(command)) {
    if (languageOfFile(entry.file) || isHeaderFile(entry.file))
      return error;
    llvm::consumeError(std::move(error));
    return nullptr;
  }
  if (isForAnotherSource(command, entry.file))
    return nullptr;
  translateVendorOptions(command);
  dropPerFileWords(command, entry.file);

  std::string words = command.folder + '\0' + command.compiler + '\0';
  words += extensionOf(entry.file);
  for (const std::string &word : llvm::concat<std::string>(command.environment, command.arguments))
    (words += '\0') += word;
  auto [known, added] = byWords.try_emplace(words);
  if (added)
    known->second = parseOptions(std::move(command), entry.file);
  return known->second;
}

const CompileOptions &CommandParser::forFile(const CompileOptions &options, StringRef file) {
  const Language language = languageOfFile(file).value_or(options.driver.language);
  if (language == options.driver.language)
    return options;
  const CompileOptions *&known = byLanguage[{&options, language}];
  if (known == nullptr) {
    CompileOptions changed = options;
    changed.driver.language = language;
    known = &intern(std::move(changed));
  }
  return *known;
}

} // namespace layerlint
