#pragma once

#include "commands/CommandLine.h"
#include "commands/CompileDatabase.h"
#include "commands/OptionFilter.h"
#include "commands/PathCache.h"
#include "commands/ResponseFiles.h"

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
        responses(workspace.snapshot()) {}

  /// If the entry precompiles a header, records which, so that a command that names only the
  /// precompiled form can read the header. Call it on every entry before the first `parse`.
  void recordPrecompiledHeader(const DatabaseEntry &entry);

  /// The absolute path of an entry's source.
  std::string sourceOf(const DatabaseEntry &entry);

  /// Null if the entry is in a language that Clang does not preprocess.
  Expected<const CompileOptions *> parse(const DatabaseEntry &entry);

  /// Another file's `options`, changed to the language that the extension of `file` implies.
  const CompileOptions &forFile(const CompileOptions &options, StringRef file);

  /// The real paths of the response files that have been read.
  const Strings &responseFiles() const { return responses.filesRead(); }

private:
  const CompileOptions *parseOptions(const CommandLine &command, StringRef file);
  /// The `#include` lines that stand for `-include` and `-include-pch`.
  std::string forcedIncludes(const FilteredOptions &kept, const OptionContext &context);
  std::string locateCompiler(const CommandLine &command);
  const CompileOptions &intern(CompileOptions options);

  const Workspace &workspace;
  const FlagEdits &edits;
  PathCache paths;
  ResponseFiles responses;
  /// The path of each header that the build precompiles, by the base name that commands use for it.
  llvm::StringMap<std::string> precompiledHeaders;
  /// The result of `locateCompiler`, by the compiler as written.
  llvm::StringMap<std::string> compilers;
  /// The result of `parseOptions`, by the words of the command without its source and outputs.
  llvm::StringMap<const CompileOptions *> byWords;
  std::map<uint64_t, CompileOptions> byHash;
  /// The result of `forFile`.
  std::map<std::pair<const CompileOptions *, Language>, const CompileOptions *> byLanguage;
};

} // namespace layerlint
