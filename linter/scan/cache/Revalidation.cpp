#include "scan/cache/Revalidation.h"

#include "scan/clang/TreeFileSystem.h"
#include "support/Parallel.h"
#include "support/Paths.h"

#include <llvm/ADT/BitVector.h>

namespace layerlint {
namespace {

enum class Change : uint8_t { None, Status, Code, Directives, Presence, Everything };

bool isPlain(EntryKind kind) { return kind == EntryKind::Absent || kind == EntryKind::File; }

Change refresh(SourceTree &tree, NodeId id) {
  Node &node = tree[id];
  // The builtin headers are part of the binary.
  if (pathBelow(ResourceFolder, node.path))
    return Change::None;
  const Entry before = std::exchange(node.entry, tree.workspace().snapshot().entryAt(node.path));
  if (node.entry.kind != before.kind) {
    node.facts.reset();
    const bool isTraceable =
        node.reliance == Reliance::None && isPlain(before.kind) && isPlain(node.entry.kind);
    return isTraceable ? Change::Presence : Change::Everything;
  }
  const bool isTouched = node.entry.status != before.status;
  if (isTouched && node.reliance == Reliance::Content)
    return Change::Everything;
  if (!node.facts)
    return Change::None;
  if (node.facts->inProject != tree.workspace().nameOf(node.path).has_value())
    return Change::Everything;
  if (!isTouched && !node.facts->isFresh)
    return Change::None;

  const std::unique_ptr<FileFacts> old = std::move(node.facts);
  const FileFacts &now = tree.facts(id);
  if (now.directiveHash != old->directiveHash)
    return Change::Directives;
  if (now.contentHash != old->contentHash)
    return Change::Code;
  return isTouched || !now.isFresh ? Change::Status : Change::None;
}

/// Entries that no result uses any more pile up; past a point, a fresh start is cheaper.
bool isMostlyGarbage(const ScanState &state) {
  constexpr size_t Slack = 50'000;
  if (state.inclusions.size() < Slack)
    return false;
  size_t lines = 0;
  for (NodeId id = 0; id < state.tree.size(); ++id)
    if (const auto &facts = state.tree[id].facts)
      lines += facts->outline.includes.size();
  return state.inclusions.size() > 20 * lines + Slack;
}

} // namespace

Error revalidate(ScanState &state, unsigned jobs) {
  SourceTree &tree = state.tree;
  std::vector<Change> changes(tree.size(), Change::None);
  parallelFor(jobs, tree.size() - 1, [&](unsigned /*worker*/, size_t index) {
    changes[index + 1] = refresh(tree, NodeId(index + 1));
  });
  if (const auto found = llvm::find(changes, Change::Everything); found != changes.end())
    return failure(tree[NodeId(found - changes.begin())].path + " has changed");
  if (isMostlyGarbage(state))
    return failure("the cache had grown stale");

  const Change worst = *std::ranges::max_element(changes);
  state.isWorthSaving = worst != Change::None;
  if (worst <= Change::Status)
    return Error::success();

  // A file that appears can shadow any other of its name.
  llvm::BitVector flipped(tree.names().size());
  for (NodeId id = 0; id < changes.size(); ++id)
    if (changes[id] == Change::Presence)
      flipped.set(tree[id].name);
  for (NodeId id = 0; id < changes.size(); ++id)
    if (flipped.test(tree[id].name))
      changes[id] = Change::Presence;

  for (auto entry = state.reusable.begin(); entry != state.reusable.end(); ++entry) {
    const UnitResult &result = entry->second;
    const Change tolerated = result.dependsOnCode ? Change::Status : Change::Code;
    const bool isOutdated =
        llvm::any_of(result.entered, [&](NodeId file) { return changes[file] > tolerated; }) ||
        llvm::any_of(result.sought, [&](NameId name) { return flipped.test(name); }) ||
        llvm::any_of(result.remarks, [&](const Remark &remark) { // These hold line numbers.
          return remark.file != NoId && changes[remark.file] > Change::Status;
        });
    if (isOutdated)
      state.reusable.erase(entry);
  }
  return Error::success();
}

} // namespace layerlint
