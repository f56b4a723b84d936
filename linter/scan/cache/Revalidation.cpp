#include "scan/cache/Revalidation.h"

#include "scan/tree/BuiltinHeaders.h"
#include "support/Parallel.h"
#include "support/Paths.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/StringSet.h>

namespace layerlint {
namespace {

/// How a path has changed since the cache was written. Each value invalidates more than the one
/// before.
enum class Invalidation : uint8_t { None, Status, Code, Directives, Presence, Everything };

bool isFileOrAbsent(EntryKind kind) { return kind == EntryKind::Absent || kind == EntryKind::File; }

/// Updates a node from the snapshot, and says how it has changed.
Invalidation refresh(SourceTree &tree, NodeId id) {
  PathNode &node = tree[id];
  // The builtin headers are part of the binary.
  if (isBuiltinPath(node.path))
    return Invalidation::None;
  const Snapshot &snapshot = tree.workspace().snapshot();
  const Entry before = std::exchange(node.entry, snapshot.entryAt(node.path));
  if (node.entry.kind != before.kind) {
    node.wasRacy = tree.isRacy(node);
    node.summary.reset();
    const bool isTraceable = node.dependency == CacheDependency::None &&
                             isFileOrAbsent(before.kind) && isFileOrAbsent(node.entry.kind);
    return isTraceable ? Invalidation::Presence : Invalidation::Everything;
  }
  const bool isTouched = node.entry.status != before.status;
  const bool mayDiffer = isTouched || node.wasRacy || tree.isRacy(node);
  const bool wasRacy = std::exchange(node.wasRacy, tree.isRacy(node));
  if (mayDiffer && node.dependency == CacheDependency::Content &&
      node.rawHash != tree.hashRawContent(id))
    return Invalidation::Everything;
  if (!node.summary)
    return Invalidation::None;
  if (node.summary->inProject != tree.workspace().nameOf(node.path).has_value())
    return Invalidation::Everything;
  if (!mayDiffer && node.summary->readError.empty())
    return Invalidation::None;

  const std::unique_ptr<FileSummary> old = std::move(node.summary);
  const FileSummary &now = tree.summary(id);
  if (now.directiveHash != old->directiveHash)
    return Invalidation::Directives;
  if (now.contentHash != old->contentHash)
    return Invalidation::Code;
  return isTouched || wasRacy != node.wasRacy ? Invalidation::Status : Invalidation::None;
}

/// Whether so many unused entries have piled up in the shared tables that starting afresh is
/// cheaper.
bool isMostlyGarbage(const ScanState &state) {
  constexpr size_t Slack = 50'000;
  const size_t entries = state.resolvedIncludes.size() + state.lists.size();
  if (entries < Slack)
    return false;
  size_t lines = 0;
  for (NodeId id = 0; id < state.tree.size(); ++id)
    if (const auto &summary = state.tree[id].summary)
      lines += summary->outline.includes.size();
  return entries > 20 * (lines + state.reusable.size()) + Slack;
}

/// Gives a node to each absent path that may exist now, so that `refresh` traces the change. A path
/// costs no system call if it lies in one of `steadyFolders`.
void checkAbsentPaths(SourceTree &tree, const llvm::BitVector &steadyFolders, unsigned jobs) {
  std::vector<AbsentPath> &absent = tree.cachedAbsentPaths();
  std::vector<AbsentPath *> unsure;
  for (AbsentPath &path : absent)
    if (!steadyFolders[path.folder])
      unsure.push_back(&path);

  const Snapshot &snapshot = tree.workspace().snapshot();
  std::vector<uint8_t> needsNode(unsure.size());
  parallelFor(jobs, unsure.size(), [&](unsigned /*worker*/, size_t index) {
    const std::string path = tree.pathOf(*unsure[index]);
    needsNode[index] = snapshot.isOverlaid(path) || snapshot.probe(path).kind != EntryKind::Absent;
  });
  for (const auto [path, isNeeded] : llvm::zip_equal(unsure, needsNode))
    if (isNeeded != 0)
      tree.addNode(std::exchange(path->folder, NoId), path->name);
  std::erase_if(absent, [](AbsentPath path) { return path.folder == NoId; });
}

/// Updates every node, and says how each has changed.
std::vector<Invalidation> refreshAll(SourceTree &tree, unsigned jobs) {
  std::vector<Invalidation> changes(tree.size(), Invalidation::None);
  // The folders that have the same names in them as when the cache was written.
  llvm::BitVector steadyFolders(tree.size());
  std::vector<NodeId> others;
  for (NodeId id = SourceTree::Root + 1; id < tree.size(); ++id) {
    const PathNode &node = tree[id];
    if (node.entry.kind == EntryKind::Folder) {
      const Entry before = node.entry;
      const bool wasRacy = node.wasRacy;
      changes[id] = refresh(tree, id);
      steadyFolders[id] =
          isBuiltinPath(node.path) || (node.entry == before && !wasRacy && !node.wasRacy &&
                                       !tree.workspace().snapshot().hasOverlayIn(node.path));
    } else if (node.entry.kind != EntryKind::Absent || node.wasRacy ||
               !steadyFolders[node.parent]) {
      others.push_back(id);
    }
  }
  checkAbsentPaths(tree, steadyFolders, jobs);
  llvm::append_range(others, llvm::seq<NodeId>(changes.size(), tree.size()));
  changes.resize(tree.size(), Invalidation::None);
  parallelFor(jobs, others.size(), [&](unsigned /*worker*/, size_t index) {
    changes[others[index]] = refresh(tree, others[index]);
  });
  return changes;
}

/// Tells which cached results a set of changes invalidates.
class OutdatedResultFinder {
public:
  OutdatedResultFinder(const ScanState &state, std::vector<Invalidation> nodeChanges)
      : state(state), changes(std::move(nodeChanges)),
        listChanges(state.lists.size(), NotExamined) {
    // A file that appears can shadow any other with its base name, so all of those count as
    // changed.
    const SourceTree &tree = state.tree;
    for (NodeId id = 0; id < changes.size(); ++id)
      if (changes[id] == Invalidation::Presence)
        addedOrRemoved.insert(tree.names()[tree[id].name]);
    for (NodeId id = 0; id < changes.size() && !addedOrRemoved.empty(); ++id)
      if (isAddedOrRemoved(tree[id].name))
        changes[id] = Invalidation::Presence;
  }

  bool contains(const UnitResult &result) {
    const Invalidation tolerated = result.dependsOnCode ? Invalidation::Status : Invalidation::Code;
    return anyVisitExceeds(*result.visits, tolerated) ||
           changeOfFiles(result.outsideFiles) > tolerated ||
           (!addedOrRemoved.empty() &&
            llvm::any_of(state.lists[result.lookedUpNames],
                         [&](NameId name) { return isAddedOrRemoved(name); })) ||
           llvm::any_of(result.diagnostics, [&](const UnitDiagnostic &diagnostic) {
             // Any edit can move the diagnostic's line.
             return diagnostic.file != NoId && changes[diagnostic.file] > Invalidation::Status;
           });
  }

private:
  bool isAddedOrRemoved(NameId name) const {
    return addedOrRemoved.contains(state.tree.names()[name]);
  }

  bool namesAddedOrRemovedFile(ResolvedIncludeId id) const {
    const StringRef spelling = state.tree.names()[state.resolvedIncludes[id].header].drop_front();
    return addedOrRemoved.contains(baseName(spelling)) ||
           addedOrRemoved.contains(spelling.rsplit('\\').second);
  }

  /// A large project has tens of millions of visits, so those known to be unchanged are passed over
  /// in a loop of their own.
  bool anyVisitExceeds(ArrayRef<ListId> visits, Invalidation tolerated) {
    auto isTolerated = [known = listChanges.data(), tolerated](ListId id) {
      return known[id] <= tolerated;
    };
    for (; !(visits = visits.drop_while(isTolerated)).empty(); visits = visits.drop_front())
      if (changeOfVisit(visits.front()) > tolerated)
        return true;
    return false;
  }

  Invalidation changeOfVisit(ListId id) {
    if (listChanges[id] == NotExamined) {
      const FileVisit visit = state.visit(id);
      const bool mayResolveDifferently =
          !addedOrRemoved.empty() && llvm::any_of(visit.includes, [&](ResolvedIncludeId include) {
            return namesAddedOrRemovedFile(include);
          });
      listChanges[id] = mayResolveDifferently ? Invalidation::Presence : changes[visit.file];
    }
    return listChanges[id];
  }

  Invalidation changeOfFiles(ListId id) {
    if (listChanges[id] == NotExamined) {
      listChanges[id] = Invalidation::None;
      for (const NodeId file : state.lists[id])
        listChanges[id] = std::max(listChanges[id], changes[file]);
    }
    return listChanges[id];
  }

  /// No list has this change, since the whole cache is dropped for it.
  static constexpr Invalidation NotExamined = Invalidation::Everything;

  const ScanState &state;
  std::vector<Invalidation> changes;
  /// The base names of the files that have appeared or gone since the cache was written.
  llvm::StringSet<> addedOrRemoved;
  /// The worst change in each visit or list of files.
  std::vector<Invalidation> listChanges;
};

} // namespace

Expected<std::future<void>> revalidate(ScanState &state, unsigned jobs) {
  std::vector<Invalidation> changes = refreshAll(state.tree, jobs);
  if (const auto found = llvm::find(changes, Invalidation::Everything); found != changes.end())
    return failure(state.tree[NodeId(found - changes.begin())].path + " has changed");
  if (isMostlyGarbage(state))
    return failure("the cache had grown stale");

  const Invalidation worst = *std::ranges::max_element(changes);
  state.unsavedChanges = changes.size() - llvm::count(changes, Invalidation::None);
  return runConcurrently(jobs, [&state, worst, changes = std::move(changes)]() mutable {
    if (worst <= Invalidation::Status)
      return;
    OutdatedResultFinder outdated(state, std::move(changes));
    for (auto entry = state.reusable.begin(); entry != state.reusable.end(); ++entry)
      if (outdated.contains(entry->second))
        state.reusable.erase(entry);
  });
}

} // namespace layerlint
