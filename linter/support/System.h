// The calls that LLVM has no portable form of.
#pragma once

#include "support/Basics.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace layerlint {

/// Pipes, sockets and devices count as absent, since reading one may never end.
enum class EntryKind : uint8_t { Absent, File, Folder, Link };

/// The parts of a file's status that change when it is written. LLVM's `file_status` lacks the
/// change time, which is the only one that an editor or `touch` cannot set back.
struct FileStatus {
  uint64_t size = 0;
  uint64_t inode = 0;
  int64_t modifiedNs = 0;
  int64_t changedNs = 0;

  bool operator==(const FileStatus &) const = default;
};

struct Entry {
  EntryKind kind = EntryKind::Absent;
  FileStatus status;

  bool operator==(const Entry &) const = default;
};

struct FolderEntry {
  std::string name;
  EntryKind kind;
};

struct ProcessResult {
  /// Negative if a signal ended the process.
  int exitCode = 0;
  std::string output;
  std::string errors;
};

/// Project files are read through `Snapshot`, never through these.
namespace sys {

/// The folder at the top of every absolute path. On Windows it stands for the list of drives.
inline constexpr StringRef RootFolder = "/";

/// Does not follow a symlink in the last segment. On Windows, a junction counts as a symlink, and
/// so does a drive letter that stands for a folder or a network share.
Entry entryAt(StringRef path);

/// `entryAt` for several names in one folder, which saves the kernel looking the folder up for
/// each.
std::vector<Entry> entriesIn(StringRef folder, ArrayRef<StringRef> names);

/// Where a symlink leads.
std::string linkTarget(StringRef path);

/// In no particular order.
Expected<std::vector<FolderEntry>> listFolder(StringRef folder);

/// Reads at most `length` bytes from `offset` on, into the memory that `allocate` returns for that
/// many bytes. Refuses anything but a regular file of at most `limit` bytes, and never blocks.
Expected<StringRef> readFile(StringRef path, size_t limit,
                             llvm::function_ref<char *(size_t)> allocate, uint64_t offset = 0,
                             size_t length = SIZE_MAX);

/// The descriptor of standard output or standard error if it is open on `path`, as it is on
/// /dev/stdout.
std::optional<int> standardStreamAt(StringRef path);

/// `text.contains(part)`, by the C library's faster search if it has one.
bool containsBytes(StringRef text, StringRef part);

/// Gives an open file the permissions and, if possible, the owner of the file at `path`, if any.
void copyPermissions(StringRef path, int descriptor);

/// Renames `replacement` to `path`, also if another program has `path` open.
std::error_code replaceFile(StringRef path, StringRef replacement);

/// Sets up the signals, the heap and the standard streams of the process. Takes the parameters of
/// `main`, and returns them in UTF-8.
Strings startProgram(int count, char **words);

/// Returns the heap's free pages to the system. Each thread has a heap of its own, so a process
/// that repeats its work on new threads would otherwise keep the peak of each.
void releaseFreeMemory();

/// Keeps Ctrl-C, and other requests to end the process, from interrupting the rest of the run.
void ignoreInterrupts();

/// The environment of this process, as `NAME=value`, less the named variables.
Strings environmentWithout(ArrayRef<StringRef> names);

/// The first file of that name in an absolute folder of PATH. On Windows, `.exe` may be left out.
std::optional<std::string> findProgram(StringRef name);

/// Runs `command[0]`, found on PATH, to its end, with no shell. Unlike LLVM's `ExecuteAndWait`, it
/// uses pipes, and so needs no temporary folder.
Expected<ProcessResult> runProcess(ArrayRef<std::string> command, ArrayRef<std::string> environment,
                                   StringRef input = "");

} // namespace sys
} // namespace layerlint
