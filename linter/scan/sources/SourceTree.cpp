#include "scan/sources/SourceTree.h"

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
bool isFresh(const FileStatus &stamp, int64_t startedNs) {
  const int64_t tick = stamp.changedNs % Second == 0 ? 2 * Second : Second / 20;
  return stamp.inode == 0 || stamp.changedNs + tick >= startedNs;
}

uint64_t hashDirectives(const Skim &skimmed) {
  const LexicalFeatures &uses = skimmed.features;
  std::string shape{char(uses.rawStrings), char(uses.digitSeparators), char(uses.digraphs),
                    char(uses.trigraphs), char(uses.starredLineComments)};
  shape += skimmed.doubt;
  for (const Directive &directive : skimmed.directives) {
    shape += char(directive.kind);
    shape.append(reinterpret_cast<const char *>(&directive.textLength), sizeof(unsigned));
  }
  return llvm::xxh3_64bits(shape) * 31 + llvm::xxh3_64bits(skimmed.texts);
}

std::string findOversizedCondition(const Skim &skimmed) {
  for (const Directive &directive : skimmed.directives)
    if (directive.kind != DirectiveKind::Define && directive.textLength > limits::ConditionBytes)
      return "has a directive on line " + std::to_string(directive.line) +
             " that is longer than the limit of " + std::to_string(limits::ConditionBytes / 1024) +
             " KiB";
  return "";
}

} // namespace

SourceTree::SourceTree(const Workspace &workspace) : space(workspace), startedNs(nowNs()) {
  Node &root = nodes[nodes.append()];
  root.parent = Root;
  root.name = strings.intern("");
  root.path = "/";
  root.entry.kind = EntryKind::Folder;
}

Node &SourceTree::restore(NodeId parent, NameId name) {
  const NodeId id = nodes.append();
  children[{parent, name}] = id;
  Node &node = nodes[id];
  node.parent = parent;
  node.name = name;
  node.path = joinPath(nodes[parent].path, strings[name]);
  return node;
}

NodeId SourceTree::walk(NodeId folder, StringRef path, Reliance reliance, unsigned &linksLeft) {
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
      Node &added = restore(current, name);
      added.entry = space.snapshot().entryAt(added.path);
    }
    Node &node = nodes[child];
    node.reliance = std::max(node.reliance, std::min(reliance, Reliance::Kind));
    if (node.entry.kind == EntryKind::Link) {
      if (linksLeft-- == 0)
        return NoId;
      node.reliance = Reliance::Content;
      auto [text, added] = linkTexts.try_emplace(child);
      if (added)
        text->second = strings.intern(space.snapshot().linkTarget(node.path));
      child = walk(current, strings[text->second], Reliance::Kind, linksLeft);
    }
    current = child;
  }
  if (current == NoId || nodes[current].entry.kind == EntryKind::Absent)
    return NoId;
  nodes[current].reliance = std::max(nodes[current].reliance, reliance);
  return current;
}

NodeId SourceTree::find(NodeId folder, StringRef path, Reliance reliance) {
  unsigned linksLeft = 40; // As many as Linux follows.
  if (path.contains('\0'))
    return NoId;
  const std::scoped_lock lock(treeMutex);
  return walk(folder, path, reliance, linksLeft);
}

NodeId SourceTree::findFile(NodeId folder, StringRef path) {
  const NodeId id = find(folder, path);
  return id != NoId && nodes[id].entry.kind == EntryKind::File ? id : NoId;
}

bool SourceTree::isFolder(StringRef path) {
  const NodeId id = find(Root, path);
  return id != NoId && nodes[id].entry.kind == EntryKind::Folder;
}

Skim SourceTree::load(NodeId file, std::string &text) {
  Node &node = nodes[file];
  auto learnt = std::make_unique<FileFacts>();
  if (Error error = space.snapshot().readInto(node.path, limits::SourceBytes, text)) {
    learnt->trouble = causeOf(std::move(error));
    text.clear();
  }
  normalizeSource(text);
  Skim skimmed = skim(text);
  if (learnt->trouble.empty())
    learnt->trouble = findOversizedCondition(skimmed);
  if (!learnt->trouble.empty()) {
    text.clear();
    skimmed = {};
  }

  learnt->inProject = space.nameOf(node.path).has_value();
  learnt->isFresh = !learnt->trouble.empty() || isFresh(node.entry.status, startedNs);
  learnt->contentHash = llvm::xxh3_64bits(text);
  learnt->directiveHash = hashDirectives(skimmed);
  if (learnt->inProject)
    learnt->outline = outlineOf(skimmed);

  const std::scoped_lock lock(contentMutex);
  if (!node.facts)
    node.facts = std::move(learnt);
  else if (node.facts->contentHash != learnt->contentHash)
    unstable = true;
  return skimmed;
}

Skim SourceTree::skimFile(NodeId file) {
  // One buffer a thread: fresh memory for each file would cost more than reading it.
  thread_local std::string buffer;
  return load(file, buffer);
}

const FileFacts &SourceTree::facts(NodeId file) {
  {
    const std::scoped_lock lock(contentMutex);
    if (nodes[file].facts)
      return *nodes[file].facts;
  }
  skimFile(file);
  return *nodes[file].facts;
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
