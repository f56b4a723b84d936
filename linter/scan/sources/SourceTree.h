// Every path that a scan has asked about, present or absent, and what it learnt of each file.
//
// Both engines and Clang's driver see the disk only through this tree. So each path costs one
// system call a run, a file's identity is its real path, and the tree is a complete record of what
// the results depend on: the cache only has to store it and look again.
#pragma once

#include "scan/sources/Outline.h"
#include "support/Interner.h"
#include "workspace/Workspace.h"

#include <llvm/ADT/DenseMap.h>

#include <atomic>

namespace layerlint {

using NodeId = uint32_t;
/// A string in `SourceTree::names`.
using NameId = uint32_t;

struct FileFacts {
  bool inProject = false;
  /// Written so lately that another write could leave the same stamp.
  bool isFresh = false;
  uint64_t contentHash = 0;
  /// Of the directives without their positions: equal if an edit touched none.
  uint64_t directiveHash = 0;
  /// Empty outside the project.
  Outline outline;
  /// Why the file could not be read. It then counts as empty.
  std::string trouble;
};

/// How much of a node the set-up of a toolchain, or the following of a symlink, relies on. Such
/// uses are not traced to single commands, so a change to one empties the cache.
enum class Reliance : uint8_t { None, Kind, Content };

struct Node {
  /// Always a real folder.
  NodeId parent = NoId;
  NameId name = 0;
  std::string path;
  Entry entry;
  Reliance reliance = Reliance::None;
  std::unique_ptr<FileFacts> facts;
};

/// Safe to share between threads, but for `restore` and the non-const `operator[]`.
class SourceTree {
public:
  static constexpr NodeId Root = 0;

  explicit SourceTree(const Workspace &workspace);

  const Workspace &workspace() const { return space; }
  Interner &names() { return strings; }
  const Interner &names() const { return strings; }
  uint32_t size() const { return nodes.size(); }
  const Node &operator[](NodeId id) const { return nodes[id]; }
  Node &operator[](NodeId id) { return nodes[id]; }

  /// Follows `path` from `folder`, symlinks too. The result is a file, a folder, or `NoId`.
  NodeId find(NodeId folder, StringRef path, Reliance reliance = Reliance::None);
  NodeId findFile(NodeId folder, StringRef path);
  NodeId findFile(StringRef path) { return findFile(Root, path); }
  bool isFolder(StringRef path);

  /// Reads the file unless its facts are known.
  const FileFacts &facts(NodeId file);
  /// Reads the file now.
  Skim skimFile(NodeId file);
  /// The file's normalised text, kept for the rest of the run.
  const std::string &text(NodeId file);

  /// A file changed between two reads, so the results must not be cached.
  bool sawUnstableFile() const { return unstable; }

  /// Appends a node from the cache, unverified.
  Node &restore(NodeId parent, NameId name);

private:
  NodeId walk(NodeId folder, StringRef path, Reliance reliance, unsigned &linksLeft);
  Skim load(NodeId file, std::string &text);

  const Workspace &space;
  const int64_t startedNs;
  Interner strings;
  StableVector<Node> nodes;

  std::mutex treeMutex;
  llvm::DenseMap<std::pair<NodeId, NameId>, NodeId> children;
  llvm::DenseMap<NodeId, NameId> linkTexts;

  std::mutex contentMutex;
  llvm::DenseMap<NodeId, std::unique_ptr<std::string>> texts;
  std::atomic<bool> unstable = false;
};

} // namespace layerlint
