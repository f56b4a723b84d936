// Reads compile_commands.json. Clang's JSONCompilationDatabase does not serve: it refuses unknown
// keys, names no line in its errors, and resolves a relative `directory` from the current folder.
#pragma once

#include "commands/FlagFiles.h"

namespace layerlint {

/// One compile command. Its strings are raw bytes, since they must match file names on disk.
struct DatabaseEntry {
  /// The absolute folder in which the command runs.
  std::string folder;
  /// The source as written, which may be relative to `folder`.
  std::string file;
  /// The file that the command writes, as written. Empty if the entry does not say.
  std::string output;
  /// A line for a shell or, if `isSplit`, words with a NUL between them. A string for each word
  /// would triple the memory that a large database takes.
  std::string command;
  bool isSplit = false;

  /// The words of `command`. There are none for a phony step of Ninja.
  Strings words() const;
};

/// `path` is a real path. The result is never empty.
Expected<std::vector<DatabaseEntry>> readCompileDatabase(const Snapshot &snapshot, StringRef path);

/// The entry that compiles `file` with the default compiler and the flags of `set`.
DatabaseEntry makeEntry(const FlagSet &set, std::string file);

} // namespace layerlint
