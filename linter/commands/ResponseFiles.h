#pragma once

#include "commands/CommandLine.h"
#include "workspace/Snapshot.h"

#include <llvm/ADT/StringMap.h>

namespace layerlint {

/// Expands response files: the files of further arguments that a command names as `@file`. It reads
/// each once, however many commands name it.
class ResponseFiles {
public:
  explicit ResponseFiles(const Snapshot &snapshot) : snapshot(snapshot) {}

  /// Replaces each response file among the command's arguments with its words, nested files too.
  Error expand(CommandLine &command);

  /// The text of another file of options, such as a spec file. Nothing if it cannot be read.
  std::optional<StringRef> textOf(StringRef path);

private:
  struct File {
    /// Empty if the file does not exist.
    std::string realPath;
    std::string text;
    /// Why the file cannot be read, if so.
    std::string failure;
  };
  /// The state of one call of `expand`.
  struct Expansion {
    const CommandLine &command;
    Strings words;
    size_t files = 0;
    size_t bytes = 0;
  };

  const File &load(StringRef path);
  /// `parentFolder` holds the response file that the words or the name came from.
  Error expandWords(Expansion &expansion, Strings words, StringRef parentFolder, size_t depth);
  Error expandFile(Expansion &expansion, StringRef name, StringRef parentFolder, size_t depth);

  const Snapshot &snapshot;
  /// By absolute path as written.
  llvm::StringMap<File> files;
};

} // namespace layerlint
