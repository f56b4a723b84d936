// The one record of what a project's results depend on: every path that was looked at, present or
// absent, with its status, a hash of its content, and who used it.
//
// `update` compares the table with a snapshot, and is the only place that decides whether a file
// has changed. The cache stores the table, and the depfile is made from it.
#pragma once

#include "support/ByteStreams.h"
#include "support/Interner.h"
#include "workspace/Snapshot.h"

#include <llvm/ADT/DenseMap.h>

#include <map>

namespace layerlint {

/// The index of a `PathNode` in the `FileTable`. A path keeps it for the life of the table.
using NodeId = uint32_t;
/// The id of a string in `FileTable::names`.
using NameId = uint32_t;

/// The resource folder that Clang is given. It has Clang's builtin headers, such as <stddef.h>, and
/// exists only in memory.
inline constexpr StringRef ResourceFolder = "/<layerlint>";

inline bool isBuiltinPath(StringRef path) { return path.starts_with(ResourceFolder); }

inline constexpr StringRef CacheFolderName = ".layerlint-cache";

/// The work that used a path, and so has to be redone if the path changes.
enum class Reader : uint8_t {
  /// Preprocessing, which traces a change to single compile commands.
  Engines,
  /// Setting up a toolchain or following a symlink, on which any command may depend.
  Toolchain,
  /// Parsing the compile databases.
  Commands,
  /// The search for the project's files.
  Listing,
  /// All else: the config, the rules and the baseline.
  Project,
  /// `Project`, in the run that wrote the cache.
  EarlierRun,
};

/// What a reader used of a path. The content of a folder is the names in it.
enum class Aspect : uint8_t { Kind, Content, Status };

/// How a path differs from what the table had.
enum class NodeChange : uint8_t {
  None,
  /// The status differs, but the content is the same or was never read.
  Status,
  Content,
  /// A file has appeared or gone.
  Presence,
  /// A folder or a symlink has appeared or gone.
  Kind,
};

using NodeChanges = llvm::DenseMap<NodeId, NodeChange>;

/// A name that was looked for in a folder, and is not there.
struct AbsentPath {
  NodeId folder;
  NameId name;

  auto operator<=>(const AbsentPath &) const = default;
};

/// A file, a folder, a symlink or an absent path. The failed lookups of the engines, which can be
/// ten times as many as the files, have no node: each is an `AbsentPath`.
struct PathNode {
  NodeId parent = NoId;
  NameId name = 0;
  std::string path;
  Entry entry;
  /// `entry` does not show that the path is unchanged, so the next `update` has to look at it.
  bool isDirty = false;
  /// For each `Aspect`, one bit for each `Reader`.
  std::array<uint8_t, 3> readers{};
  /// 0 if the content was never read.
  uint64_t contentHash = 0;
  /// A hash of the directives and waivers without their positions, which edits to code and comments
  /// leave equal. 0 if the file was never scanned.
  uint64_t directiveHash = 0;
  /// The names that were looked for in a folder. `NoId` for an `AbsentPath`.
  llvm::DenseMap<NameId, NodeId> children;

  bool isUsed(Aspect aspect) const { return readers[size_t(aspect)] != 0; }
  bool isUsed(Aspect aspect, Reader reader) const {
    return (readers[size_t(aspect)] >> size_t(reader) & 1) != 0;
  }
};

/// An input that is no file of the snapshot.
struct Query {
  enum class Kind : uint8_t { Variable, Program, Git, WorkTreeFile };

  Kind kind = Kind::Variable;
  /// The name of the variable, program or file. For git, the top of the work tree, the standard
  /// input, and then the arguments.
  Strings words;

  bool isAboutRepository() const { return kind == Kind::Git || kind == Kind::WorkTreeFile; }

  auto operator<=>(const Query &) const = default;
};

/// The content hash of a file or folder that cannot be read.
inline constexpr uint64_t UnreadableHash = 2;

uint64_t hashOfContent(StringRef bytes);
uint64_t hashOfListing(ArrayRef<FolderEntry> entries);
uint64_t hashOfAnswer(std::optional<StringRef> answer);

/// Lookups, records and `forget` are safe from any thread. The functions from `pathsRead` on are
/// not.
class FileTable {
public:
  static constexpr NodeId Root = 0;

  FileTable();

  Interner &names() { return strings; }
  const Interner &names() const { return strings; }
  uint32_t size() const { return nodes.size(); }
  const PathNode &operator[](NodeId id) const { return nodes[id]; }
  /// The snapshot that holds a path: that of the last `update`, or that of the builtin headers.
  /// Reads through it are not recorded.
  const Snapshot &snapshotOf(StringRef path) const;

  /// Follows `path` from `folder` for the engines, through symlinks too. Returns a file, a folder,
  /// or `NoId`. With `ofToolchain`, records that the toolchain uses that aspect of the path.
  NodeId find(NodeId folder, StringRef path, std::optional<Aspect> ofToolchain = std::nullopt);

  /// Call this before the read, so that the recorded status is never newer than the content.
  NodeId record(StringRef path, Reader reader, Aspect aspect, bool isOverlaid = false);
  /// Says what was read at a path. If that is not what the table has, the next `update` reports a
  /// change.
  void recordContent(NodeId id, uint64_t hash, Reader reader = Reader::Project);
  void recordDirectives(NodeId id, uint64_t hash);
  void record(Query query, Reader reader, uint64_t answerHash);

  /// The files that were read and the folders that were listed.
  Strings pathsRead() const;
  /// The folders in which the engines looked for a name in vain.
  Strings foldersOfFailedLookups() const;

  /// Takes the status of every path from the disk, and marks those that differ for `update`.
  void markAll(unsigned jobs);
  /// Marks a path for `update`, with all below it and the folder that holds it.
  void mark(StringRef path);
  /// Brings the table up to date with `snapshot`. It looks only at the marked paths, and at those
  /// in the overlay of this snapshot or the last.
  NodeChanges update(const Snapshot &snapshot, unsigned jobs);
  /// Repeats the recorded queries about the repository, or else those about the environment.
  /// Returns whether any answer differs.
  bool updateQueries(bool ofRepository, unsigned jobs);
  /// Drops the records of a reader whose work is about to be redone.
  void forget(Reader reader);

  /// How many nodes `update` has rewritten since the table was read or written.
  size_t unsavedChanges() const { return rewritten; }
  void write(ByteWriter &out);
  /// For a new table.
  bool read(ByteReader &in);

private:
  struct Answer {
    uint64_t hash = 0;
    uint8_t readers = 0;
  };

  NodeId addNode(NodeId parent, NameId name);
  NodeId childOf(NodeId folder, NameId name, bool needsNode);
  NodeId nodeAt(StringRef path, Reader reader);
  NodeId followLink(NodeId link);
  void use(NodeId id, Reader reader, Aspect aspect);
  std::vector<AbsentPath> absentPaths() const;

  bool isUnreliable(const PathNode &node) const;
  uint64_t hashAt(const PathNode &node) const;
  void markTree(NodeId id);
  void markOverlay(NodeId id);
  NodeChange refresh(PathNode &node);
  void addAppearedPaths(NodeId folder);

  Snapshot files;
  Interner strings;
  StableVector<PathNode> nodes;
  /// The absent paths that were read from the cache, sorted.
  std::vector<AbsentPath> storedAbsent;
  /// What each symlink leads to in `files`.
  llvm::DenseMap<NodeId, NodeId> linkTargets;
  std::map<Query, Answer> answers;
  std::atomic<size_t> rewritten = 0;
  std::mutex mutex;
};

} // namespace layerlint
