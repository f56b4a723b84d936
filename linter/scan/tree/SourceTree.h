// The table of files as the engines see it, with a summary of each file that they read.
//
// Both engines and Clang's driver see the snapshot only through this tree. So each path costs one
// system call, and a file is identified by its real path.
#pragma once

#include "scan/directives/IncludeOutline.h"
#include "scan/tree/CopyFinder.h"

namespace layerlint {

/// What is kept of a source file after it has been read.
struct FileSummary {
  /// The file lies below the project's root or in a build folder.
  bool inProject = false;
  uint64_t contentHash = 0;
  /// A hash of the directives without their positions. Edits to code and comments leave it equal,
  /// except in an outside header, whose results hold line numbers.
  uint64_t directiveHash = 0;
  /// Unless `inProject` is set, this has only a layout.
  IncludeOutline outline;
  /// Why the file could not be read. It then counts as empty.
  std::string readError;
};

/// Reads one file, and records its hashes in the table.
IncludeOutline readOutline(FileTable &files, const Workspace &workspace, NodeId file);

/// Safe to share between threads, apart from `use`, `setCopyFinder` and what the cache calls.
class SourceTree {
public:
  static constexpr NodeId Root = FileTable::Root;

  /// A tree with a table of its own.
  explicit SourceTree(const Workspace &workspace);
  /// `table` must be up to date with the workspace's snapshot.
  SourceTree(std::shared_ptr<FileTable> table, const Workspace &workspace)
      : files(std::move(table)), space(&workspace) {}

  /// Goes on with another revision. The caller resets the summaries of the files that differ.
  void use(const Workspace &workspace);

  const Workspace &workspace() const { return *space; }
  const std::shared_ptr<FileTable> &table() const { return files; }
  const Snapshot &snapshotOf(NodeId id) const { return files->snapshotOf((*files)[id].path); }
  Interner &names() const { return files->names(); }
  uint32_t size() const { return files->size(); }
  const PathNode &operator[](NodeId id) const { return (*files)[id]; }

  /// See `FileTable::find`. For a copy of a project file, it returns the original.
  NodeId find(NodeId folder, StringRef path, std::optional<Aspect> ofToolchain = std::nullopt);
  /// Without a finder, no file counts as a copy.
  void setCopyFinder(CopyFinder *finder) { copies = finder; }
  NodeId findFile(NodeId folder, StringRef path);
  /// Quicker if `path` is in the same folder as in the call before.
  NodeId findFile(StringRef path);

  /// Reads the file, unless its summary is known from this run or from the cache.
  const FileSummary &summary(NodeId file);
  /// Null if the file has not been read. Threads may not ask for the same file at once.
  const FileSummary *knownSummary(NodeId file) const {
    return file < summaries.size() ? restored(file).get() : nullptr;
  }
  /// For the cache, which resets summaries.
  std::unique_ptr<FileSummary> &summarySlot(NodeId file);
  /// Gives the summary that the cache has of a file, or null. It is asked once for each.
  using StoredSummaries = std::function<std::unique_ptr<FileSummary>(NodeId)>;
  /// Has summaries decoded only as they are needed, since a small change needs few.
  void restoreFrom(StoredSummaries summaries);
  /// Quicker than needing them one after the other.
  void restoreAll(unsigned jobs) const;

  /// Scans the file's directives. They always agree with the file's summary.
  ScannedDirectives directivesOf(NodeId file);
  /// The file's text after `normalizeSource`, followed by a NUL. It always agrees with the file's
  /// summary, and lives until the next `use`.
  StringRef text(NodeId file);

  /// Whether a file was saved after its summary was made or checked, and was then read.
  /// `directivesOf` and `text` treat such a file as empty, so that the old and the new content
  /// never mix. The scan has to be repeated without the cache.
  bool hasOutdatedSummary() const { return sawOutdatedSummary; }

private:
  ScannedDirectives load(NodeId file, std::string &text);
  std::unique_ptr<FileSummary> &restored(NodeId file) const {
    if (file < isStored.size() && std::exchange(isStored[file], 0) != 0)
      summaries[file] = stored(file);
    return summaries[file];
  }

  std::shared_ptr<FileTable> files;
  const Workspace *space;
  CopyFinder *copies = nullptr;

  std::mutex mutex;
  /// The folder of the last call to `findFile(path)`.
  std::string lastFolderPath;
  NodeId lastFolder = Root;
  /// By `NodeId`.
  mutable StableVector<std::unique_ptr<FileSummary>> summaries;
  /// Whether `stored` has yet to be asked.
  mutable std::vector<uint8_t> isStored;
  StoredSummaries stored;
  llvm::DenseMap<NodeId, std::unique_ptr<std::string>> texts;
  std::atomic<bool> sawOutdatedSummary = false;
};

} // namespace layerlint
