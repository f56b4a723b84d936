// Every path that a scan has looked at, present or absent, with a summary of each file that it
// read.
//
// Both engines and Clang's driver see the snapshot only through this tree. So each path costs one
// system call in a run, and a file is identified by its real path. The tree is also a complete
// record of what the results depend on: the cache stores it, and the next run checks each path.
#pragma once

#include "scan/directives/IncludeOutline.h"
#include "support/Interner.h"
#include "workspace/Workspace.h"

#include <llvm/ADT/DenseMap.h>

#include <atomic>

namespace layerlint {

/// The index of a `PathNode` in the `SourceTree`.
using NodeId = uint32_t;
/// The id of a string in `SourceTree::names`.
using NameId = uint32_t;

/// What is kept of a source file after it has been read.
struct FileSummary {
  /// The file lies below the project's root or in a build folder.
  bool inProject = false;
  uint64_t contentHash = 0;
  /// A hash of the directives without their positions. Edits to code and comments leave it equal.
  uint64_t directiveHash = 0;
  /// Empty unless `inProject` is set.
  IncludeOutline outline;
  /// Why the file could not be read. It then counts as empty.
  std::string readError;
};

/// What the whole cache depends on at a path: nothing, whether it is a file or a folder, or its
/// content too. Setting up a toolchain and following a symlink create such dependencies, because
/// they are not traced to single commands.
enum class CacheDependency : uint8_t { None, Kind, Content };

/// A name that was looked for in a folder, and is not there.
struct AbsentPath {
  NodeId folder;
  NameId name;

  auto operator<=>(const AbsentPath &) const = default;
};

/// One path of the source tree: a file, a folder or a symlink. A path that does not exist has a
/// node only if the whole cache depends on it, the overlay decides it, or it was a file before. The
/// others, which can be ten times as many as the files, are each an `AbsentPath`.
struct PathNode {
  /// The folder that holds the path. It is never a symlink.
  NodeId parent = NoId;
  NameId name = 0;
  std::string path;
  Entry entry;
  /// The value of `SourceTree::isRacy` when `entry` was taken.
  bool wasRacy = false;
  CacheDependency dependency = CacheDependency::None;
  /// The value of `SourceTree::hashRawContent`, if `dependency` is `Content`.
  uint64_t rawHash = 0;
  /// Null until the file is read.
  std::unique_ptr<FileSummary> summary;
  /// For a folder, the names that were looked for in it. `NoId` for an absent path without a node.
  llvm::DenseMap<NameId, NodeId> children;
};

/// Safe to share between threads, apart from the non-const `operator[]` and the cache's functions.
class SourceTree {
public:
  static constexpr NodeId Root = 0;

  explicit SourceTree(const Workspace &workspace);

  const Workspace &workspace() const { return space; }
  /// The snapshot that holds a node: the workspace's, or that of the builtin headers.
  const Snapshot &snapshotOf(NodeId id) const;
  Interner &names() { return strings; }
  const Interner &names() const { return strings; }
  uint32_t size() const { return nodes.size(); }
  const PathNode &operator[](NodeId id) const { return nodes[id]; }
  PathNode &operator[](NodeId id) { return nodes[id]; }

  /// Follows `path` from `folder`, through symlinks too. Returns a file, a folder, or `NoId`.
  NodeId find(NodeId folder, StringRef path, CacheDependency dependency = CacheDependency::None);
  NodeId findFile(NodeId folder, StringRef path);
  /// Quicker if `path` is in the same folder as in the call before.
  NodeId findFile(StringRef path);
  bool isFolder(StringRef path);

  /// Reads the file, unless its summary is known from this run or from the cache.
  const FileSummary &summary(NodeId file);
  /// Scans the file's directives. They always agree with the file's summary.
  ScannedDirectives directivesOf(NodeId file);
  /// The file's text after `normalizeSource`, followed by a NUL. It always agrees with the file's
  /// summary, and lives as long as the tree.
  StringRef text(NodeId file);

  /// Whether a file was saved after its summary was made or checked, and was then read.
  /// `directivesOf` and `text` treat such a file as empty, so that the old and the new content
  /// never mix. The scan has to be repeated without the cache.
  bool hasOutdatedSummary() const { return sawOutdatedSummary; }

  /// Whether the next run cannot rely on statuses to tell if the path has changed: it was written a
  /// moment ago, or is not as it is on the disk.
  bool isRacy(const PathNode &node) const;

  /// A hash of a file's bytes, of the names in a folder, or of a symlink's target.
  uint64_t hashRawContent(NodeId id) const;

  /// The absent paths without a node, those from the cache included. Sorted.
  std::vector<AbsentPath> absentPaths() const;
  std::string pathOf(AbsentPath absent) const;

  // For the cache.

  /// The absent paths of earlier runs, which must stay sorted. The tree takes them on trust.
  std::vector<AbsentPath> &cachedAbsentPaths() { return cachedAbsent; }

  /// Appends a node without looking at the snapshot. The caller fills in its entry.
  PathNode &addNode(NodeId parent, NameId name);

private:
  NodeId walk(NodeId folder, StringRef path, CacheDependency dependency, unsigned &linksLeft);
  NodeId childOf(NodeId folder, NameId name, CacheDependency dependency);
  void addDependency(NodeId id, CacheDependency dependency);
  ScannedDirectives load(NodeId file, std::string &text);

  const Workspace &space;
  Interner strings;
  StableVector<PathNode> nodes;

  mutable std::mutex treeMutex;
  std::vector<AbsentPath> cachedAbsent;
  llvm::DenseMap<NodeId, NameId> linkTexts;
  /// The folder of the last call to `findFile(path)`.
  std::string lastFolderPath;
  NodeId lastFolder = Root;

  std::mutex contentMutex;
  llvm::DenseMap<NodeId, std::unique_ptr<std::string>> texts;
  std::atomic<bool> sawOutdatedSummary = false;
};

} // namespace layerlint
