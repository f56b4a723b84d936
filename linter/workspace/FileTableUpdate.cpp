// Finds out which entries of the table of files have changed, and stores the table.
#include "support/Limits.h"
#include "support/Parallel.h"
#include "support/Paths.h"
#include "workspace/FileTable.h"
#include "workspace/Git.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringExtras.h>

namespace layerlint {
namespace {

bool isFileOrAbsent(EntryKind kind) { return kind == EntryKind::Absent || kind == EntryKind::File; }

uint8_t bitOf(Reader reader) { return 1U << size_t(reader); }

/// What the `Project` reader of one run used is that of an `EarlierRun` in the next.
void handToEarlierRun(uint8_t &readers) {
  if ((readers & bitOf(Reader::Project)) != 0)
    readers = (readers & ~bitOf(Reader::Project)) | bitOf(Reader::EarlierRun);
}

uint64_t askAgain(const Query &query, const Snapshot &files) {
  if (query.kind == Query::Kind::Git)
    return Git::hashOfAnswerTo(query);
  const std::string &name = query.words.front();
  if (query.kind == Query::Kind::WorkTreeFile)
    return hashOfAnswer(files.readFromWorkTree(name));
  return hashOfAnswer(query.kind == Query::Kind::Variable ? files.environmentVariable(name)
                                                          : files.findProgram(name));
}

/// Lists the stored fields of a node once, for both writing and reading.
template <typename Stream>
void transferNode(Stream &stream, PathNode &node) {
  stream.fields(node.entry.kind, node.entry.status, node.isDirty, node.readers, node.contentHash,
                node.directiveHash);
}

} // namespace

/// Whether an equal status on the disk would fail to show that the path is as the table has it.
bool FileTable::isUnreliable(const PathNode &node) const {
  return !isBuiltinPath(node.path) &&
         (files.hasOverlayIn(node.path) ||
          (node.entry.kind != EntryKind::Absent && files.isRacy(node.entry.status)));
}

uint64_t FileTable::hashAt(const PathNode &node) const {
  const Snapshot &snapshot = snapshotOf(node.path);
  if (node.entry.kind == EntryKind::Link)
    return hashOfContent(snapshot.linkTarget(node.path));
  if (node.entry.kind == EntryKind::Folder) {
    const auto entries = llvm::expectedToStdOptional(snapshot.list(node.path));
    return entries ? hashOfListing(*entries) : UnreadableHash;
  }
  std::string bytes;
  return llvm::errorToBool(snapshot.readInto(node.path, limits::DatabaseBytes, bytes))
             ? UnreadableHash
             : hashOfContent(bytes);
}

void FileTable::markAll(unsigned jobs) {
  nodes[Root].isDirty |= sys::entryAt(nodes[Root].path) != nodes[Root].entry;
  parallelFor(jobs, nodes.size(), [&](unsigned /*worker*/, size_t id) {
    const PathNode &folder = nodes[id];
    SmallVector<PathNode *, 64> children;
    SmallVector<StringRef, 64> names;
    for (const auto &[name, child] : folder.children) {
      // No name can appear in a folder unless the folder's status changes.
      if (child == NoId || nodes[child].isDirty || isBuiltinPath(nodes[child].path) ||
          (nodes[child].entry.kind == EntryKind::Absent && folder.entry.kind != EntryKind::Link))
        continue;
      children.push_back(&nodes[child]);
      names.push_back(strings[name]);
    }
    if (!children.empty())
      for (const auto [child, entry] :
           llvm::zip_equal(children, sys::entriesIn(folder.path, names)))
        child->isDirty = entry != child->entry;
  });
}

void FileTable::markTree(NodeId id) {
  nodes[id].isDirty = true;
  for (const auto &[name, child] : nodes[id].children)
    if (child != NoId)
      markTree(child);
}

void FileTable::mark(StringRef path) {
  NodeId current = Root;
  for (const StringRef segment : segmentsOf(path)) {
    if (segment.empty())
      continue;
    const auto child = nodes[current].children.find(strings.intern(segment));
    if (child == nodes[current].children.end() || child->second == NoId ||
        nodes[child->second].entry.kind == EntryKind::Absent) {
      nodes[current].isDirty = true;
      return;
    }
    current = child->second;
  }
  nodes[nodes[current].parent].isDirty = true;
  markTree(current);
}

void FileTable::markOverlay(NodeId id) {
  PathNode &node = nodes[id];
  if (isBuiltinPath(node.path) || !files.hasOverlayAtOrBelow(node.path))
    return;
  node.isDirty |= files.hasOverlayIn(node.path);
  for (const auto &[name, child] : node.children)
    if (child != NoId)
      markOverlay(child);
}

NodeChange FileTable::refresh(PathNode &node) {
  const Entry before = std::exchange(node.entry, files.entryAt(node.path));
  node.isDirty = isUnreliable(node);
  const bool isSameKind = node.entry.kind == before.kind;
  // A file that has appeared may have been read already, as the config and the baseline are.
  const bool keepsHash = node.contentHash != 0 && (isSameKind || before.kind == EntryKind::Absent);
  const uint64_t oldHash = std::exchange(node.contentHash, keepsHash ? hashAt(node) : 0);
  // The folders above a project, such as /tmp, change all the time, and are cheap to look at again.
  if (node.contentHash != oldHash || !isSameKind ||
      (!node.isDirty && (oldHash != 0 || node.entry.kind == EntryKind::File)))
    ++rewritten;
  if (!isSameKind) {
    node.directiveHash = 0;
    return isFileOrAbsent(before.kind) && isFileOrAbsent(node.entry.kind) ? NodeChange::Presence
                                                                          : NodeChange::Kind;
  }
  if (node.contentHash != oldHash)
    return NodeChange::Content;
  const bool isSame =
      node.entry.kind == EntryKind::Absent || (node.entry == before && oldHash != 0);
  return isSame ? NodeChange::None : NodeChange::Status;
}

/// Gives a node to each `AbsentPath` in the folder that exists now. It starts as absent, so that
/// `refresh` reports the change.
void FileTable::addAppearedPaths(NodeId folder) {
  const auto stored = std::ranges::equal_range(storedAbsent, folder, {}, &AbsentPath::folder);
  for (const AbsentPath absent : stored)
    nodes[folder].children.try_emplace(absent.name, NoId);
  std::vector<NameId> appeared;
  for (const auto &[name, child] : nodes[folder].children)
    if (child == NoId &&
        files.kindAt(joinPath(nodes[folder].path, strings[name])) != EntryKind::Absent)
      appeared.push_back(name);
  for (const NameId name : appeared)
    use(addNode(folder, name), Reader::Engines, Aspect::Kind);
}

NodeChanges FileTable::update(const Snapshot &snapshot, unsigned jobs) {
  files = snapshot;
  files.recordIn({});
  linkTargets.clear();
  markOverlay(Root);
  std::vector<NodeId> pending;
  for (NodeId id = Root; id < nodes.size(); ++id)
    if (nodes[id].isDirty && !isBuiltinPath(nodes[id].path))
      pending.push_back(id);

  NodeChanges changes;
  llvm::DenseSet<NodeId> seen(pending.begin(), pending.end());
  while (!pending.empty()) {
    std::vector<NodeChange> found(pending.size());
    constexpr size_t Few = 16;
    parallelFor(
        pending.size() > Few ? jobs : OnThisThread, pending.size(),
        [&](unsigned /*worker*/, size_t index) { found[index] = refresh(nodes[pending[index]]); });
    const std::vector<NodeId> refreshed = std::exchange(pending, {});
    for (const auto [id, change] : llvm::zip_equal(refreshed, found)) {
      if (change != NodeChange::None)
        changes[id] = change;
      if (nodes[id].entry.kind == EntryKind::Folder)
        addAppearedPaths(id);
      for (const auto &[name, child] : nodes[id].children)
        if (child != NoId &&
            (change == NodeChange::Kind || nodes[child].entry.kind == EntryKind::Absent) &&
            seen.insert(child).second)
          pending.push_back(child);
    }
  }
  return changes;
}

bool FileTable::updateQueries(bool ofRepository, unsigned jobs) {
  std::vector<std::pair<const Query, Answer> *> asked;
  for (auto &item : answers)
    if (item.first.isAboutRepository() == ofRepository)
      asked.push_back(&item);
  std::atomic<bool> isChanged = false;
  parallelFor(ofRepository ? jobs : OnThisThread, asked.size(),
              [&](unsigned /*worker*/, size_t index) {
                const uint64_t hash = askAgain(asked[index]->first, files);
                if (std::exchange(asked[index]->second.hash, hash) != hash)
                  isChanged = true;
              });
  return isChanged;
}

void FileTable::forget(Reader reader) {
  const std::scoped_lock lock(mutex);
  for (NodeId id = Root; id < nodes.size(); ++id)
    for (uint8_t &readers : nodes[id].readers)
      readers &= ~bitOf(reader);
  for (auto &[query, answer] : answers)
    answer.readers &= ~bitOf(reader);
  std::erase_if(answers, [](const auto &item) { return item.second.readers == 0; });
}

void FileTable::write(ByteWriter &out) {
  rewritten = 0;
  out.field(strings.size());
  for (NameId name = 0; name < strings.size(); ++name)
    out.field(strings[name]);
  out.field(nodes.size());
  transferNode(out, nodes[Root]);
  for (NodeId id = Root + 1; id < nodes.size(); ++id) {
    out.fields(nodes[id].parent, nodes[id].name);
    transferNode(out, nodes[id]);
  }
  out.list(absentPaths(), [&](AbsentPath path) { out.field(path); });
  out.list(answers, [&](const auto &item) {
    out.fields(item.first.kind, item.second.hash, item.second.readers);
    out.list(item.first.words, [&](const std::string &word) { out.field(word); });
  });
}

bool FileTable::read(ByteReader &in) {
  for (uint32_t left = in.count(); left > 0; --left)
    strings.intern(in.read<StringRef>());
  const uint32_t count = in.count();
  transferNode(in, nodes[Root]);
  while (nodes.size() < count) {
    const auto parent = in.read<NodeId>();
    const auto name = in.read<NameId>();
    if (parent >= nodes.size() || name >= strings.size())
      return false;
    PathNode &node = nodes[addNode(parent, name)];
    transferNode(in, node);
    llvm::for_each(node.readers, handToEarlierRun);
  }
  in.list(storedAbsent, [&](AbsentPath &path) { in.field(path); });
  for (uint32_t left = in.count(); left > 0; --left) {
    Query query;
    Answer answer;
    in.fields(query.kind, answer.hash, answer.readers);
    in.list(query.words, [&](std::string &word) { in.field(word); });
    handToEarlierRun(answer.readers);
    answers.emplace(std::move(query), answer);
  }
  return !in.isBroken();
}

} // namespace layerlint
