#pragma once

#include "commands/CommandLine.h"
#include "commands/CompileDatabase.h"
#include "commands/Nvcc.h"
#include "commands/OptionFilter.h"
#include "commands/PathCache.h"
#include "commands/ResponseFiles.h"
#include "workspace/Workspace.h"

#include <map>

namespace layerlint {

/// The config's `extra_flags` and `remove_flags`, which apply to every command.
struct FlagEdits {
  Strings added;
  std::vector<llvm::GlobPattern> removed;
};

/// Turns database entries into `CompileOptions`. Entries with the same options share one object,
/// which lives as long as the parser. Not safe to share between threads.
class CommandParser {
public:
  CommandParser(const Workspace &workspace, const FlagEdits &edits)
      : workspace(workspace), edits(edits), paths(workspace.snapshot()),
        responses(workspace.snapshot()), flagFiles(workspace.snapshot()) {}

  /// If the entry precompiles a header, records which, so that a command that names only the
  /// precompiled form can read the header. Call it on every entry before the first `parse`.
  void recordPrecompiledHeader(const DatabaseEntry &entry);

  /// The absolute path of an entry's source.
  std::string sourceOf(const DatabaseEntry &entry);

  /// Null if the entry compiles nothing, or is in a language that Clang does not preprocess.
  Expected<const CompileOptions *> parse(const DatabaseEntry &entry);

  /// The flags for `file`: those of the nearest `compile_flags.txt` below `outer`, or else `outer`.
  Expected<const FlagSet *> flagsFor(const FlagSet &outer, StringRef file) {
    return flagFiles.find(outer, file);
  }

  /// Another file's `options`, changed to the language that the extension of `file` implies.
  const CompileOptions &forFile(const CompileOptions &options, StringRef file);

private:
  /// Where a compiler is, as `DriverOptions` has it.
  struct CompilerPath {
    std::string path;
    std::string linkedName;
  };

  CommandLine commandOf(const DatabaseEntry &entry);
  const CompileOptions *parseOptions(CommandLine command, StringRef file);
  /// Replaces an nvcc command with that of its host compiler.
  void useHostCompiler(CommandLine &command);
  const CudaToolkit &cudaToolkitOf(StringRef compiler);
  /// Adds what a CUDA or HIP compiler adds by itself. `written` is the compiler that the entry
  /// names.
  void addGpuOptions(CompileOptions &options, StringRef written, StringRef language,
                     StringRef file);
  /// The `#include` lines that stand for `-include` and `-include-pch`.
  std::string forcedIncludes(const FilteredOptions &kept, const OptionContext &context);
  const CompilerPath &locateCompiler(const CommandLine &command);
  const CompileOptions &intern(CompileOptions options);

  const Workspace &workspace;
  const FlagEdits &edits;
  PathCache paths;
  ResponseFiles responses;
  NearestFlagFile flagFiles;
  /// The path of each header that the build precompiles, by the base name that commands use for it.
  llvm::StringMap<std::string> precompiledHeaders;
  /// The real path of each program that a command names by a short name of Windows.
  llvm::StringMap<std::string> longNames;
  /// The result of `locateCompiler`, by the compiler as written.
  llvm::StringMap<CompilerPath> compilers;
  /// By the compiler's path.
  llvm::StringMap<CudaToolkit> cudaToolkits;
  /// The result of `parseOptions`, by the words of the command without its source and outputs.
  llvm::StringMap<const CompileOptions *> byWords;
  std::map<uint64_t, CompileOptions> byHash;
  /// The result of `forFile`.
  std::map<std::pair<const CompileOptions *, Language>, const CompileOptions *> byLanguage;
};

} // namespace layerlint
