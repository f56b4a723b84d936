#include "scan/cache/Revalidation.h"

#include "scan/tree/BuiltinHeaders.h"
#include "support/Parallel.h"
#include "support/Paths.h"

#include <llvm/ADT/BitVector.h>

namespace layerlint {
namespace {

/// How a path has changed since the cache was written. Each value invalidates more than the one
/// before.
enum class Change : uint8_t { None, Status, Code, Directives, Presence, Everything };

bool isFileOrAbsent(EntryKind kind) { return kind == EntryKind::Absent || kind == EntryKind::File; }

/// Updates a node from the snapshot, and says how it has changed.
Change refresh(SourceTree &tree, NodeId id) {
  PathNode &node = tree[id];
  // The builtin headers are part of the binary.
  if (isBuiltinPath(node.path))
    return Change::None;
  const Snapshot &snapshot = tree.workspace().snapshot();
  const Entry before = std::exchange(node.entry, snapshot.entryAt(node.path));
  if (node.entry.kind != before.kind) {
    node.summary.reset();
    const bool isTraceable = node.dependency == CacheDependency::None &&
                             isFileOrAbsent(before.kind) && isFileOrAbsent(node.entry.kind);
    return isTraceable ? Change::Presence : Change::Everything;
  }
  const bool isTouched = node.entry.status != before.status;
  const bool mayDiffer = isTouched || node.wasRacy || snapshot.isRacy(node.entry.status);
  const bool wasRacy = std::exchange(node.wasRacy, snapshot.isRacy(node.entry.status));
  if (mayDiffer && node.dependency == CacheDependency::Content &&
      node.rawHash != tree.hashRawContent(id))
    return Change::Everything;
  if (!node.summary)
    return Change::None;
  if (node.summary->inProject != tree.workspace().nameOf(node.path).has_value())
    return Change::Everything;
  if (!mayDiffer && node.summary->readError.empty())
    return Change::None;

  const std::unique_ptr<FileSummary> old = std::move(node.summary);
  const FileSummary &now = tree.summary(id);
  if (now.directiveHash != old->directiveHash)
    return Change::Directives;
  if (now.contentHash != old->contentHash)
    return Change::Code;
  return isTouched || wasRacy != node.wasRacy ? Change::Status : Change::None;
}

/// Whether so many unused entries have piled up in the include table that starting afresh is
/// cheaper.
bool isMostlyGarbage(const ScanState &state) {
  constexpr size_t Slack = 50'000;
  if (state.resolvedIncludes.size() < Slack)
    return false;
  size_t lines = 0;
  for (NodeId id = 0; id < state.tree.size(); ++id)
    if (const auto &summary = state.tree[id].summary)
      lines += summary->outline.includes.size();
  return state.resolvedIncludes.size() > 20 * lines + Slack;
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
  state.hasUnsavedChanges = worst != Change::None;
  if (worst <= Change::Status)
    return Error::success();

  // A file that appears can shadow any other with its base name, so all of those count as changed.
  llvm::BitVector addedOrRemoved(tree.names().size());
  for (NodeId id = 0; id < changes.size(); ++id)
    if (changes[id] == Change::Presence)
      addedOrRemoved.set(tree[id].name);
  for (NodeId id = 0; id < changes.size(); ++id)
    if (addedOrRemoved.test(tree[id].name))
      changes[id] = Change::Presence;

  for (auto entry = state.reusable.begin(); entry != state.reusable.end(); ++entry) {
    const UnitResult &result = entry->second;
    const Change tolerated = result.dependsOnCode ? Change::Status : Change::Code;
    const bool isOutdated =
        llvm::any_of(result.entered, [&](NodeId file) { return changes[file] > tolerated; }) ||
        llvm::any_of(result.lookedUpNames,
                     [&](NameId name) { return addedOrRemoved.test(name); }) ||
        llvm::any_of(result.diagnostics,
                     [&](const UnitDiagnostic &diagnostic) { // Any edit can move its line.
                       return diagnostic.file != NoId && changes[diagnostic.file] > Change::Status;
                     });
    if (isOutdated)
      state.reusable.erase(entry);
  }
  return Error::success();
}

} // namespace layerlint
