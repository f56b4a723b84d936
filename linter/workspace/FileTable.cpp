// Lookups in the table of files, and records of who used what. FileTableUpdate.cpp finds changes.
#include "workspace/FileTable.h"

#include "support/Embedded.h"
#include "support/Paths.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

namespace layerlint {
namespace {

/// Stands for a content or an answer that was seen in two versions. No real hash is expected to
/// equal it, so the next update reports a change.
constexpr uint64_t ConflictingHash = 1;

const Snapshot &builtinHeaders() {
  static const Snapshot Headers = [] {
    Snapshot headers = Snapshot::empty();
    for (const EmbeddedFile &file : embeddedFiles())
      if (file.name.starts_with("include/"))
        headers.setStaticFile(joinPath(ResourceFolder, file.name), file.content);
    return headers;
  }();
  return Headers;
}

} // namespace

uint64_t hashOfContent(StringRef bytes) { return llvm::xxh3_64bits(bytes); }

uint64_t hashOfListing(ArrayRef<FolderEntry> entries) {
  std::string listing;
  for (const FolderEntry &entry : entries)
    if (entry.name != CacheFolderName)
      (listing += entry.name) += char(entry.kind);
  return hashOfContent(listing);
}

uint64_t hashOfAnswer(std::optional<StringRef> answer) {
  return answer ? hashOfContent(*answer) : 0;
}

FileTable::FileTable() {
  PathNode &root = nodes[nodes.append()];
  root.parent = Root;
  root.name = strings.intern("");
  root.path = sys::RootFolder;
  root.entry.kind = EntryKind::Folder;
}

const Snapshot &FileTable::snapshotOf(StringRef path) const {
  return isBuiltinPath(path) ? builtinHeaders() : files;
}

/// The caller fills in the node's entry.
NodeId FileTable::addNode(NodeId parent, NameId name) {
  const NodeId id = nodes.append();
  nodes[parent].children[name] = id;
  PathNode &node = nodes[id];
  node.parent = parent;
  node.name = name;
  node.path = joinPath(nodes[parent].path, strings[name]);
  return id;
}

/// Returns `NoId` for an absent path, unless it has or needs a node. `mutex` must be locked. It is
/// released during the system call, since the threads of a first run would otherwise wait for each
/// other.
NodeId FileTable::childOf(NodeId folder, NameId name, bool needsNode) {
  auto &children = nodes[folder].children;
  auto known = children.find(name);
  Entry entry;
  bool isKnownAbsent =
      known == children.end() && std::ranges::binary_search(storedAbsent, AbsentPath{folder, name});
  if (known == children.end() && !isKnownAbsent) {
    mutex.unlock();
    const std::string path = joinPath(nodes[folder].path, strings[name]);
    entry = snapshotOf(path).entryAt(path);
    mutex.lock();
    known = children.find(name);
  }
  if (known != children.end()) {
    if (known->second != NoId)
      return known->second;
    isKnownAbsent = true;
    entry = {};
  }
  if (entry.kind == EntryKind::Absent && !needsNode)
    return children[name] = NoId;
  const NodeId id = addNode(folder, name);
  nodes[id].entry = entry;
  nodes[id].isDirty = isUnreliable(nodes[id]);
  if (isKnownAbsent) // The node takes the place of a failed lookup.
    use(id, Reader::Engines, Aspect::Kind);
  return id;
}

void FileTable::use(NodeId id, Reader reader, Aspect aspect) {
  PathNode &node = nodes[id];
  node.readers[size_t(aspect)] |= 1U << size_t(reader);
  if (reader == Reader::Toolchain && aspect == Aspect::Content && node.contentHash == 0)
    node.contentHash = hashAt(node);
}

/// The node for an absolute path, taken as it is spelled. `mutex` must be locked.
NodeId FileTable::nodeAt(StringRef path, Reader reader) {
  NodeId current = Root;
  for (const StringRef segment : segmentsOf(path)) {
    if (segment.empty())
      continue;
    current = childOf(current, strings.intern(segment), /*needsNode=*/true);
    use(current, reader, Aspect::Kind);
  }
  return current;
}

/// A symlink and its target have different names, so the engines cannot trace a change to either.
NodeId FileTable::followLink(NodeId link) {
  if (const auto known = linkTargets.find(link); known != linkTargets.end())
    return known->second;
  const std::string real = files.realPath(nodes[link].path, [&](StringRef step) {
    const NodeId id = nodeAt(step, Reader::Toolchain);
    if (nodes[id].entry.kind == EntryKind::Link)
      use(id, Reader::Toolchain, Aspect::Content);
  });
  const NodeId target = nodeAt(real, Reader::Toolchain);
  return linkTargets[link] = nodes[target].entry.kind == EntryKind::Link ? NoId : target;
}

NodeId FileTable::find(NodeId folder, StringRef path, std::optional<Aspect> ofToolchain) {
  if (path.contains('\0'))
    return NoId;
  const std::scoped_lock lock(mutex);
  NodeId current = isAbsolute(path) ? Root : folder;
  for (const StringRef segment : segmentsOf(path)) {
    if (current == NoId || nodes[current].entry.kind != EntryKind::Folder)
      return NoId;
    if (segment.empty() || segment == "." || (segment == ".." && !hasParent(nodes[current].path)))
      continue;
    current = segment == ".." ? nodes[current].parent
                              : childOf(current, strings.intern(segment), ofToolchain.has_value());
    if (current == NoId)
      return NoId;
    use(current, ofToolchain ? Reader::Toolchain : Reader::Engines, Aspect::Kind);
    if (nodes[current].entry.kind == EntryKind::Link)
      current = followLink(current);
  }
  if (current == NoId || nodes[current].entry.kind == EntryKind::Absent)
    return NoId;
  if (ofToolchain)
    use(current, Reader::Toolchain, *ofToolchain);
  return current;
}

NodeId FileTable::record(StringRef path, Reader reader, Aspect aspect, bool isOverlaid) {
  const std::scoped_lock lock(mutex);
  const NodeId id = nodeAt(path, reader);
  use(id, reader, aspect);
  nodes[id].isDirty |= isOverlaid;
  return id;
}

void FileTable::recordContent(NodeId id, uint64_t hash, Reader reader) {
  const std::scoped_lock lock(mutex);
  PathNode &node = nodes[id];
  if (node.contentHash == 0)
    node.contentHash = hash;
  if (node.contentHash == hash)
    return;
  node.isDirty = true;
  // Other readers list a folder before a revision's untracked files are hidden, which is no change.
  if (node.entry.kind != EntryKind::Folder || reader == Reader::Listing)
    node.contentHash = ConflictingHash;
}

void FileTable::recordDirectives(NodeId id, uint64_t hash) {
  const std::scoped_lock lock(mutex);
  nodes[id].directiveHash = hash;
}

void FileTable::record(Query query, Reader reader, uint64_t answerHash) {
  const std::scoped_lock lock(mutex);
  Answer &answer = answers.try_emplace(std::move(query), answerHash).first->second;
  answer.readers |= 1U << size_t(reader);
  if (answer.hash != answerHash)
    answer.hash = ConflictingHash;
}

/// Sorted.
std::vector<AbsentPath> FileTable::absentPaths() const {
  std::vector<AbsentPath> paths = storedAbsent;
  for (NodeId folder = Root; folder < nodes.size(); ++folder)
    for (const auto &[name, child] : nodes[folder].children)
      if (child == NoId)
        paths.push_back({folder, name});
  const auto added = paths.begin() + ptrdiff_t(storedAbsent.size());
  std::sort(added, paths.end());
  std::inplace_merge(paths.begin(), added, paths.end());
  paths.erase(llvm::unique(paths), paths.end());
  return paths;
}

Strings FileTable::pathsRead() const {
  Strings paths;
  for (NodeId id = Root; id < nodes.size(); ++id)
    if (const PathNode &node = nodes[id];
        (node.entry.kind == EntryKind::File || node.entry.kind == EntryKind::Folder) &&
        (node.directiveHash != 0 || node.isUsed(Aspect::Content) || node.isUsed(Aspect::Status)) &&
        !isBuiltinPath(node.path))
      paths.push_back(node.path);
  return paths;
}

Strings FileTable::foldersOfFailedLookups() const {
  llvm::DenseSet<NodeId> folders;
  for (const AbsentPath absent : absentPaths())
    folders.insert(absent.folder);
  for (NodeId id = Root; id < nodes.size(); ++id)
    if (nodes[id].entry.kind == EntryKind::Absent &&
        nodes[id].isUsed(Aspect::Kind, Reader::Engines))
      folders.insert(nodes[id].parent);
  Strings paths;
  for (const NodeId id : folders)
    if (nodes[id].entry.kind == EntryKind::Folder)
      paths.push_back(nodes[id].path);
  return paths;
}

} // namespace layerlint
