// One state of the files: the work tree, git's index, a commit, or any of these with edits that
// exist only in memory. Every read of a project file goes through a snapshot.
//
// A snapshot is the disk plus an overlay of the paths that differ from it. So files that a commit
// shares with the work tree keep their status, and the cache serves both. Revisions.h makes the
// snapshots that need git.
#pragma once

#include "support/System.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

#include <functional>
#include <memory>

namespace layerlint {

class FileTable;
enum class Aspect : uint8_t;
enum class Reader : uint8_t;

/// Where a snapshot records what is read through it, and on whose behalf.
struct Recorder {
  std::shared_ptr<FileTable> table;
  Reader reader{};
};

/// Paths are absolute, and real unless a function says that it follows symlinks. Reading is safe
/// from any thread. A copy has its own overlay, and shares what has been read from the disk.
class Snapshot {
public:
  /// The work tree, as it is on the disk.
  Snapshot() : Snapshot(sys::entryAt) {}
  /// The same, with another way to get a path's status, as for a test of a disk that ignores case.
  explicit Snapshot(std::function<Entry(StringRef)> statusOf);
  /// No files at all, until `setFile` adds some.
  static Snapshot empty();

  /// Does not follow a symlink in the last segment. A path in the overlay has only a size as its
  /// status. On a disk that ignores case, a name in another spelling than its folder lists counts
  /// as a symlink to the listed name, so that each file has one real path.
  Entry entryAt(StringRef path) const;
  /// `entryAt(path).kind`, for a result that does not depend on the status.
  EntryKind kindAt(StringRef path) const;
  /// Follows symlinks.
  EntryKind kindOf(StringRef path) const;
  std::string linkTarget(StringRef path) const;
  /// Resolves the symlinks of the part of `path` that exists, and normalises the rest. `onStep`
  /// hears of each path on the way.
  std::string realPath(StringRef path, llvm::function_ref<void(StringRef)> onStep = nullptr) const;
  /// The path with each name as the disk lists it, which differs only on a disk that ignores case.
  std::string listedPath(StringRef path) const;

  /// Sorted by name.
  Expected<std::vector<FolderEntry>> list(StringRef folder) const;

  /// The file's bytes, which are followed by a NUL and live as long as any copy of the snapshot.
  /// The disk is read once for each path, so a file that is saved during a run looks unchanged.
  /// Refuses a file of more than `limit` bytes.
  Expected<StringRef> read(StringRef path, size_t limit) const;
  /// `read`, then `decodeText`. Follows symlinks.
  Expected<std::string> readText(StringRef path, size_t limit) const;
  /// Replaces `bytes` with the file's, and keeps no copy. For bulky input that is parsed once and
  /// never quoted, such as a compile database, a system header or Doxygen's output.
  Error readInto(StringRef path, size_t limit, std::string &bytes) const;
  /// `readInto` for at most `length` bytes from `offset` on, of a file of any size.
  Error readPart(StringRef path, uint64_t offset, size_t length, std::string &bytes) const;

  /// Whether an equal status at a later time fails to prove that a file still has the content that
  /// this snapshot read: it is in the overlay, or was written within a clock tick of the snapshot's
  /// start. git calls such a file "racily clean".
  bool isRacy(const FileStatus &status) const;

  // A result that depends on the environment has to ask through these, so that it is recorded.

  std::optional<std::string> environmentVariable(StringRef name) const;
  /// The path that PATH leads to for a program's name.
  std::optional<std::string> findProgram(StringRef name) const;
  /// A text file as the disk has it, whatever the overlay says. Follows symlinks.
  std::optional<StringRef> readFromWorkTree(StringRef path) const;

  /// From now on, this snapshot and its copies record all that is read through them.
  void recordIn(Recorder where) { recording = std::move(where); }
  const Recorder &recorder() const { return recording; }

  // The overlay. These take real paths, and must not run beside reads of the same snapshot.

  void setFile(StringRef path, std::string content);
  /// `content` is not copied, so it has to outlive the snapshot, and be followed by a NUL.
  void setStaticFile(StringRef path, StringRef content);
  /// A file's bytes or a symlink's target, on the terms of `setStaticFile`.
  using Loader = std::function<Expected<StringRef>()>;
  /// For content that is costly to get. `load` is called on each use, from any thread.
  void setLazily(StringRef path, EntryKind kind, Loader load);
  /// Removes a file, or a folder with all that the disk has below it.
  void remove(StringRef path);

  /// The overlay is text that is not saved yet, and no revision's. So git's ignore rules hold for
  /// it.
  void markOverlayUnsaved() { isUnsaved = true; }
  bool isOverlayUnsaved() const { return isUnsaved; }

  auto overlaidPaths() const { return overrides.keys(); }
  /// Whether the overlay, not the disk, decides what is at `path`.
  bool isOverlaid(StringRef path) const { return overrides.contains(path) || !isOnDisk(path); }
  /// Whether the overlay decides any of the names in `folder`.
  bool hasOverlayIn(StringRef folder) const {
    return children.contains(folder) || isOverlaid(folder);
  }
  /// Whether the overlay decides `path`, or anything below it.
  bool hasOverlayAtOrBelow(StringRef path) const {
    return ancestors.contains(path) || isOverlaid(path);
  }

private:
  class Disk;

  /// Replaces the disk's entry at a path, and all that the disk has below it.
  struct Override {
    EntryKind kind = EntryKind::Absent;
    Loader load;
  };

  void set(StringRef path, Override entry);
  const Override *overrideOf(StringRef path) const;
  bool isOnDisk(StringRef path) const;
  Expected<StringRef> readOnce(StringRef path, size_t limit) const;
  Expected<std::vector<FolderEntry>> listEntries(StringRef folder) const;
  uint32_t record(StringRef path, Aspect aspect) const;
  Error copy(StringRef path, size_t limit, uint64_t offset, size_t length,
             std::string &bytes) const;

  std::shared_ptr<Disk> disk;
  Recorder recording;
  llvm::StringMap<Override> overrides;
  /// For each folder, the names of the overrides in it.
  llvm::StringMap<llvm::StringSet<>> children;
  /// The folders that have an override anywhere below them.
  llvm::StringSet<> ancestors;
  bool isUnsaved = false;
};

} // namespace layerlint
