#pragma once

#include "commands/CommandLine.h"
#include "workspace/Snapshot.h"

#include <llvm/ADT/StringMap.h>

namespace layerlint {

/// Expands response files: the files of further arguments that a command names as `@file`. It reads
/// each once, however many commands name it.
class ResponseFiles {
public:
  /// The real path of each file that is read is appended to `filesRead`.
  ResponseFiles(const Snapshot &snapshot, Strings &filesRead)
      : snapshot(snapshot), filesRead(filesRead) {}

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
  Strings &filesRead;
};

} // namespace layerlint
