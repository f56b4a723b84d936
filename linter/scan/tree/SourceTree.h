// Every path that a scan has asked about, present or absent, and what it learnt of each file.
//
// Both engines and Clang's driver see the disk only through this tree. So each path costs one
// system call a run, a file's identity is its real path, and the tree is a complete record of what
// the results depend on: the cache only has to store it and look again.
#pragma once

#include "scan/directives/IncludeOutline.h"
#include "support/Interner.h"
#include "workspace/Workspace.h"

#include <llvm/ADT/DenseMap.h>

#include <atomic>

namespace layerlint {

using NodeId = uint32_t;
/// A string in `SourceTree::names`.
using NameId = uint32_t;

struct FileSummary {
  bool inProject = false;
  /// Written so lately that another write could leave the same stamp.
  bool isRacy = false;
  uint64_t contentHash = 0;
  /// Of the directives without their positions: equal if an edit touched none.
  uint64_t directiveHash = 0;
  /// Empty outside the project.
  IncludeOutline outline;
  /// Why the file could not be read. It then counts as empty.
  std::string readError;
};

/// How much of a node the set-up of a toolchain, or the following of a symlink, relies on. Such
/// uses are not traced to single commands, so a change to one empties the cache.
enum class CacheDependency : uint8_t { None, Kind, Content };

struct PathNode {
  /// Always a real folder.
  NodeId parent = NoId;
  NameId name = 0;
  std::string path;
  Entry entry;
  CacheDependency dependency = CacheDependency::None;
  std::unique_ptr<FileSummary> summary;
};

/// Safe to share between threads, but for `restore` and the non-const `operator[]`.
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

  /// Follows `path` from `folder`, symlinks too. The result is a file, a folder, or `NoId`.
  NodeId find(NodeId folder, StringRef path, CacheDependency dependency = CacheDependency::None);
  NodeId findFile(NodeId folder, StringRef path);
  NodeId findFile(StringRef path) { return findFile(Root, path); }
  bool isFolder(StringRef path);

  /// Reads the file unless its facts are known.
  const FileSummary &summary(NodeId file);
  /// Reads the file now.
  ScannedDirectives directivesOf(NodeId file);
  /// The file's normalised text, kept for the rest of the run.
  const std::string &text(NodeId file);

  /// A file changed between two reads, so the results must not be cached.
  bool sawUnstableFile() const { return unstable; }

  /// Appends a node from the cache, unverified.
  PathNode &restore(NodeId parent, NameId name);

private:
  NodeId walk(NodeId folder, StringRef path, CacheDependency dependency, unsigned &linksLeft);
  ScannedDirectives load(NodeId file, std::string &text);

  const Workspace &space;
  const int64_t startedNs;
  Interner strings;
  StableVector<PathNode> nodes;

  std::mutex treeMutex;
  llvm::DenseMap<std::pair<NodeId, NameId>, NodeId> children;
  llvm::DenseMap<NodeId, NameId> linkTexts;

  std::mutex contentMutex;
  llvm::DenseMap<NodeId, std::unique_ptr<std::string>> texts;
  std::atomic<bool> unstable = false;
};

} // namespace layerlint
