// The one way in which layerlint reads files: the disk, with some files replaced or hidden. The
// overlay holds git's index for `--staged`, and Clang's builtin headers.
#pragma once

#include "support/Basics.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

#include <deque>

namespace layerlint {

/// Pipes, sockets and devices count as absent, since reading one may never end.
enum class EntryKind : uint8_t { Absent, File, Folder, Link };

/// What changes when a file is written. An overlaid file has only a size.
struct Stamp {
  uint64_t size = 0;
  uint64_t inode = 0;
  int64_t modifiedNs = 0;
  int64_t changedNs = 0;

  bool operator==(const Stamp &) const = default;
};

struct Entry {
  EntryKind kind = EntryKind::Absent;
  Stamp stamp;
};

struct FolderEntry {
  std::string name;
  EntryKind kind;
};

/// Paths are absolute; the overlay answers to real paths only. Reading is safe from any thread.
class FileView {
public:
  /// Does not follow a symlink in the last segment.
  Entry look(StringRef path) const;
  /// Follows symlinks.
  EntryKind kindOf(StringRef path) const;
  static std::string linkText(StringRef path);

  /// Sorted by name.
  Expected<std::vector<FolderEntry>> list(StringRef folder) const;

  /// Replaces `bytes` with the file's, keeping its capacity. Refuses a file over `limit`.
  Error read(StringRef path, size_t limit, std::string &bytes) const;
  /// The same for at most `length` bytes from `offset` on, of a file of any size.
  Error readPart(StringRef path, uint64_t offset, size_t length, std::string &bytes) const;
  /// The file as UTF-8 with LF line ends, however it was saved.
  Expected<std::string> readText(StringRef path, size_t limit) const;

  /// `content` must outlive the view.
  void overlayStatic(StringRef path, StringRef content);
  void overlay(StringRef path, std::string content);
  void hide(StringRef path) { hidden.insert(path); }

private:
  llvm::StringMap<StringRef> files;
  llvm::StringMap<llvm::StringMap<EntryKind>> folders;
  llvm::StringSet<> hidden;
  std::deque<std::string> ownedContent;
};

} // namespace layerlint
