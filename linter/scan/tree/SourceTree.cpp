#include "scan/tree/SourceTree.h"

#include "scan/tree/BuiltinHeaders.h"
#include "support/Encoding.h"
#include "support/Limits.h"
#include "support/Paths.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

#include <chrono>

namespace layerlint {
namespace {

constexpr int64_t Second = 1'000'000'000;

int64_t nowNs() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::nanoseconds>(now).count();
}

/// A stamp proves nothing until its clock has moved on. Kernel clocks tick every few milliseconds;
/// a file system that keeps whole seconds may tick every two.
bool isRacy(const FileStatus &stamp, int64_t startedNs) {
  const int64_t tick = stamp.changedNs % Second == 0 ? 2 * Second : Second / 20;
  return stamp.inode == 0 || stamp.changedNs + tick >= startedNs;
}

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

std::string findOversizedCondition(const ScannedDirectives &scanned) {
  for (const Directive &directive : scanned.directives)
    if (directive.kind != DirectiveKind::Define && directive.textLength > limits::ConditionBytes)
      return "has a directive on line " + std::to_string(directive.line) +
             " that is longer than the limit of " + std::to_string(limits::ConditionBytes / 1024) +
             " KiB";
  return "";
}

} // namespace

SourceTree::SourceTree(const Workspace &workspace) : space(workspace), startedNs(nowNs()) {
  PathNode &root = nodes[nodes.append()];
  root.parent = Root;
  root.name = strings.intern("");
  root.path = "/";
  root.entry.kind = EntryKind::Folder;
}

const Snapshot &SourceTree::snapshotOf(NodeId id) const {
  return isBuiltinPath(nodes[id].path) ? builtinHeaders() : space.snapshot();
}

PathNode &SourceTree::restore(NodeId parent, NameId name) {
  const NodeId id = nodes.append();
  children[{parent, name}] = id;
  PathNode &node = nodes[id];
  node.parent = parent;
  node.name = name;
  node.path = joinPath(nodes[parent].path, strings[name]);
  return node;
}

NodeId SourceTree::walk(NodeId folder, StringRef path, CacheDependency dependency,
                        unsigned &linksLeft) {
  NodeId current = path.starts_with("/") ? Root : folder;
  for (const StringRef segment : llvm::split(path, '/')) {
    if (current == NoId || nodes[current].entry.kind != EntryKind::Folder)
      return NoId;
    if (segment.empty() || segment == ".")
      continue;
    if (segment == "..") {
      current = nodes[current].parent;
      continue;
    }
    const NameId name = strings.intern(segment);
    NodeId child = children.lookup({current, name});
    if (child == Root) {
      child = nodes.size();
      PathNode &added = restore(current, name);
      added.entry = snapshotOf(child).entryAt(added.path);
    }
    PathNode &node = nodes[child];
    node.dependency = std::max(node.dependency, std::min(dependency, CacheDependency::Kind));
    if (node.entry.kind == EntryKind::Link) {
      if (linksLeft-- == 0)
        return NoId;
      node.dependency = CacheDependency::Content;
      auto [text, added] = linkTexts.try_emplace(child);
      if (added)
        text->second = strings.intern(space.snapshot().linkTarget(node.path));
      child = walk(current, strings[text->second], CacheDependency::Kind, linksLeft);
    }
    current = child;
  }
  if (current == NoId || nodes[current].entry.kind == EntryKind::Absent)
    return NoId;
  nodes[current].dependency = std::max(nodes[current].dependency, dependency);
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

bool SourceTree::isFolder(StringRef path) {
  const NodeId id = find(Root, path);
  return id != NoId && nodes[id].entry.kind == EntryKind::Folder;
}

ScannedDirectives SourceTree::load(NodeId file, std::string &text) {
  PathNode &node = nodes[file];
  auto summary = std::make_unique<FileSummary>();
  if (Error error = snapshotOf(file).readInto(node.path, limits::SourceBytes, text)) {
    summary->readError = causeOf(std::move(error));
    text.clear();
  }
  normalizeSource(text);
  ScannedDirectives scanned = scanDirectives(text);
  if (summary->readError.empty())
    summary->readError = findOversizedCondition(scanned);
  if (!summary->readError.empty()) {
    text.clear();
    scanned = {};
  }

  summary->inProject = space.nameOf(node.path).has_value();
  summary->isRacy = !summary->readError.empty() || isRacy(node.entry.status, startedNs);
  summary->contentHash = llvm::xxh3_64bits(text);
  summary->directiveHash = hashDirectives(scanned);
  if (summary->inProject)
    summary->outline = outlineOf(scanned);

  const std::scoped_lock lock(contentMutex);
  if (!node.summary)
    node.summary = std::move(summary);
  else if (node.summary->contentHash != summary->contentHash)
    unstable = true;
  return scanned;
}

ScannedDirectives SourceTree::directivesOf(NodeId file) {
  // One buffer a thread: fresh memory for each file would cost more than reading it.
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

const std::string &SourceTree::text(NodeId file) {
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
