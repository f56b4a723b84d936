#include "scan/tree/SourceTree.h"

#include "scan/tree/BuiltinHeaders.h"
#include "support/Encoding.h"
#include "support/Limits.h"
#include "support/Paths.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

namespace layerlint {
namespace {

uint64_t hashDirectives(const ScannedDirectives &scanned) {
  const LexicalFeatures &uses = scanned.features;
  std::string shape{char(uses.rawStrings), char(uses.digitSeparators), char(uses.digraphs),
                    char(uses.trigraphs), char(uses.starredLineComments)};
  shape += scanned.fallbackReason;
  for (const Directive &directive : scanned.directives) {
    shape += char(directive.kind);
    shape.append(reinterpret_cast<const char *>(&directive.textLength), sizeof(unsigned));
  }
  return llvm::xxh3_64bits(shape) * 31 + llvm::xxh3_64bits(scanned.texts);
}

[[maybe_unused]] size_t countIncludes(const ScannedDirectives &scanned) {
  return llvm::count_if(scanned.directives,
                        [](const Directive &directive) { return isInclude(directive.kind); });
}

std::string findOversizedCondition(const ScannedDirectives &scanned) {
  for (const Directive &directive : scanned.directives)
    if (directive.kind != DirectiveKind::Define && directive.textLength > limits::ConditionBytes)
      return "has a directive on line " + std::to_string(directive.line) +
             " that is longer than the limit of " + std::to_string(limits::ConditionBytes / 1024) +
             " KiB";
  return "";
}

/// The snapshot keeps a project file's bytes, since reports quote them. System headers are half of
/// what a scan reads, and are rarely needed again.
Error readSource(const Snapshot &snapshot, StringRef path, bool inProject, std::string &text) {
  if (!inProject)
    return snapshot.readInto(path, limits::SourceBytes, text);
  Expected<StringRef> bytes = snapshot.read(path, limits::SourceBytes);
  if (!bytes)
    return bytes.takeError();
  text = *bytes;
  return Error::success();
}

} // namespace

SourceTree::SourceTree(const Workspace &workspace) : space(workspace) {
  PathNode &root = nodes[nodes.append()];
  root.parent = Root;
  root.name = strings.intern("");
  root.path = sys::RootFolder;
  root.entry.kind = EntryKind::Folder;
}

const Snapshot &SourceTree::snapshotOf(NodeId id) const {
  return isBuiltinPath(nodes[id].path) ? builtinHeaders() : space.snapshot();
}

PathNode &SourceTree::addNode(NodeId parent, NameId name) {
  const NodeId id = nodes.append();
  nodes[parent].children[name] = id;
  PathNode &node = nodes[id];
  node.parent = parent;
  node.name = name;
  node.path = joinPath(nodes[parent].path, strings[name]);
  return node;
}

bool SourceTree::isRacy(const PathNode &node) const {
  const Snapshot &snapshot = space.snapshot();
  return node.entry.kind == EntryKind::Absent ? snapshot.isOverlaid(node.path)
                                              : snapshot.isRacy(node.entry.status);
}

uint64_t SourceTree::hashRawContent(NodeId id) const {
  const PathNode &node = nodes[id];
  const Snapshot &snapshot = snapshotOf(id);
  if (node.entry.kind == EntryKind::Link)
    return llvm::xxh3_64bits(snapshot.linkTarget(node.path));
  if (node.entry.kind == EntryKind::File) {
    Expected<StringRef> bytes = snapshot.read(node.path, limits::SourceBytes);
    return llvm::xxh3_64bits(llvm::expectedToStdOptional(std::move(bytes)).value_or(""));
  }
  std::string listing;
  if (const auto entries = llvm::expectedToStdOptional(snapshot.list(node.path)))
    for (const FolderEntry &entry : *entries)
      (listing += entry.name) += char(entry.kind);
  return llvm::xxh3_64bits(listing);
}

void SourceTree::addDependency(NodeId id, CacheDependency dependency) {
  if (dependency <= nodes[id].dependency)
    return;
  nodes[id].dependency = dependency;
  if (dependency == CacheDependency::Content)
    nodes[id].rawHash = hashRawContent(id);
}

std::string SourceTree::pathOf(AbsentPath absent) const {
  return joinPath(nodes[absent.folder].path, strings[absent.name]);
}

std::vector<AbsentPath> SourceTree::absentPaths() const {
  const std::scoped_lock lock(treeMutex);
  std::vector<AbsentPath> paths = cachedAbsent;
  for (NodeId folder = Root; folder < nodes.size(); ++folder)
    for (const auto &[name, child] : nodes[folder].children)
      if (child == NoId)
        paths.push_back({folder, name});
  const auto added = paths.begin() + ptrdiff_t(cachedAbsent.size());
  std::sort(added, paths.end());
  std::inplace_merge(paths.begin(), added, paths.end());
  paths.erase(llvm::unique(paths), paths.end());
  return paths;
}

/// Returns `NoId` for an absent path that needs no node. `treeMutex` must be locked. It is released
/// during the system call, since the threads of a first run would otherwise wait for each other.
NodeId SourceTree::childOf(NodeId folder, NameId name, CacheDependency dependency) {
  const bool needsNode = dependency != CacheDependency::None;
  auto &children = nodes[folder].children;
  auto known = children.find(name);
  Entry entry;
  bool isOverlaid = false;
  if (known == children.end() &&
      !std::ranges::binary_search(cachedAbsent, AbsentPath{folder, name})) {
    treeMutex.unlock();
    const std::string path = pathOf({folder, name});
    entry = (isBuiltinPath(path) ? builtinHeaders() : space.snapshot()).probe(path);
    isOverlaid = entry.kind == EntryKind::Absent && space.snapshot().isOverlaid(path);
    treeMutex.lock();
    known = children.find(name);
  }
  if (known != children.end()) {
    if (known->second != NoId || !needsNode)
      return known->second;
    entry = {};
  }
  if (entry.kind == EntryKind::Absent && !isOverlaid && !needsNode)
    return children[name] = NoId;
  PathNode &added = addNode(folder, name);
  added.entry = entry;
  added.wasRacy = isRacy(added);
  return nodes.size() - 1;
}

NodeId SourceTree::walk(NodeId folder, StringRef path, CacheDependency dependency,
                        unsigned &linksLeft) {
  NodeId current = isAbsolute(path) ? Root : folder;
  for (const StringRef segment : llvm::split(path, '/')) {
    if (current == NoId || nodes[current].entry.kind != EntryKind::Folder)
      return NoId;
    if (segment.empty() || segment == ".")
      continue;
    if (segment == "..") {
      current = nodes[current].parent;
      continue;
    }
    NodeId child = childOf(current, strings.intern(segment), dependency);
    if (child == NoId)
      return NoId;
    PathNode &node = nodes[child];
    addDependency(child, std::min(dependency, CacheDependency::Kind));
    if (node.entry.kind == EntryKind::Link) {
      if (linksLeft-- == 0)
        return NoId;
      addDependency(child, CacheDependency::Content);
      auto [text, added] = linkTexts.try_emplace(child);
      if (added)
        text->second = strings.intern(space.snapshot().linkTarget(node.path));
      child = walk(current, strings[text->second], CacheDependency::Kind, linksLeft);
    }
    current = child;
  }
  if (current == NoId || nodes[current].entry.kind == EntryKind::Absent)
    return NoId;
  addDependency(current, dependency);
  return current;
}

NodeId SourceTree::find(NodeId folder, StringRef path, CacheDependency dependency) {
  unsigned linksLeft = 40; // As many as Linux follows.
  if (path.contains('\0'))
    return NoId;
  const std::scoped_lock lock(treeMutex);
  return walk(folder, path, dependency, linksLeft);
}

NodeId SourceTree::findFile(NodeId folder, StringRef path) {
  const NodeId id = find(folder, path);
  return id != NoId && nodes[id].entry.kind == EntryKind::File ? id : NoId;
}

NodeId SourceTree::findFile(StringRef path) {
  const StringRef folderPath = folderOf(path);
  std::unique_lock lock(treeMutex);
  NodeId folder = lastFolder;
  if (folderPath != lastFolderPath) {
    lock.unlock();
    folder = find(Root, folderPath);
    lock.lock();
    lastFolderPath = folderPath;
    lastFolder = folder;
  }
  lock.unlock();
  return findFile(folder, baseName(path));
}

bool SourceTree::isFolder(StringRef path) {
  const NodeId id = find(Root, path);
  return id != NoId && nodes[id].entry.kind == EntryKind::Folder;
}

ScannedDirectives SourceTree::load(NodeId file, std::string &text) {
  PathNode &node = nodes[file];
  assert(node.entry.kind == EntryKind::File);
  auto summary = std::make_unique<FileSummary>();
  summary->inProject = space.nameOf(node.path).has_value();
  if (Error error = readSource(snapshotOf(file), node.path, summary->inProject, text)) {
    summary->readError = causeOf(std::move(error));
    text.clear();
  }
  normalizeSource(text);
  ScannedDirectives scanned = scanDirectives(text);
  // Text that starts with an ASCII character has a NUL in its first two bytes only if it is wide.
  if (StringRef(text).take_front(2).contains('\0'))
    summary->readError = "seems to be UTF-16 without a byte order mark; save it as UTF-8";
  if (summary->readError.empty())
    summary->readError = findOversizedCondition(scanned);
  if (!summary->readError.empty()) {
    text.clear();
    scanned = {};
  }

  summary->contentHash = llvm::xxh3_64bits(text);
  summary->directiveHash = hashDirectives(scanned);
  if (summary->inProject)
    summary->outline = outlineOf(scanned, strings);

  const std::scoped_lock lock(contentMutex);
  if (!node.summary) {
    node.summary = std::move(summary);
  } else if (node.summary->contentHash != summary->contentHash) {
    // The summary is from the cache, or the file lies outside the project and is read for the
    // second time. A file that could not be read earlier in this run stays empty.
    if (node.summary->readError.empty())
      sawOutdatedSummary = true;
    text.clear();
    return {};
  }
  assert(!node.summary->inProject ||
         node.summary->outline.includes.size() == countIncludes(scanned));
  return scanned;
}

ScannedDirectives SourceTree::directivesOf(NodeId file) {
  // Each thread reuses one buffer for the normalised text, which saves allocating one for each
  // file.
  thread_local std::string buffer;
  return load(file, buffer);
}

const FileSummary &SourceTree::summary(NodeId file) {
  {
    const std::scoped_lock lock(contentMutex);
    if (nodes[file].summary)
      return *nodes[file].summary;
  }
  directivesOf(file);
  return *nodes[file].summary;
}

StringRef SourceTree::text(NodeId file) {
  {
    const std::scoped_lock lock(contentMutex);
    if (auto known = texts.find(file); known != texts.end())
      return *known->second;
  }
  auto loaded = std::make_unique<std::string>();
  load(file, *loaded);
  const std::scoped_lock lock(contentMutex);
  return *texts.try_emplace(file, std::move(loaded)).first->second;
}

} // namespace layerlint
