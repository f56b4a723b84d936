#include "scan/cache/Revalidation.h"

#include "support/Parallel.h"
#include "support/Paths.h"

#include <llvm/ADT/StringSet.h>

namespace layerlint {
namespace {

/// How a path has changed since the last scan. Each value invalidates more than the one before.
enum class Invalidation : uint8_t { None, Code, Directives, Presence, Everything };

/// Whether a change to a path concerns what `reader` has used of it.
bool concerns(NodeChange change, const PathNode &node, Reader reader) {
  return (change >= NodeChange::Presence && node.isUsed(Aspect::Kind, reader)) ||
         (change >= NodeChange::Content && node.isUsed(Aspect::Content, reader));
}

/// `old` is the summary from before the change, if the file had been read.
Invalidation invalidationOf(SourceTree &tree, NodeId id, NodeChange change,
                            const FileSummary *old) {
  const PathNode &node = tree[id];
  if (concerns(change, node, Reader::Toolchain) ||
      (change == NodeChange::Kind && concerns(change, node, Reader::Engines)))
    return Invalidation::Everything;
  if (change >= NodeChange::Presence)
    return Invalidation::Presence;
  if (old == nullptr)
    return Invalidation::None;
  const FileSummary &now = tree.summary(id);
  if (now.directiveHash != old->directiveHash || now.inProject != old->inProject)
    return Invalidation::Directives;
  return now.contentHash != old->contentHash ? Invalidation::Code : Invalidation::None;
}

/// Whether so many unused entries have piled up in the shared tables that starting afresh is
/// cheaper.
bool isMostlyGarbage(const ScanState &state) {
  constexpr size_t Slack = 50'000;
  return state.resolvedIncludes.size() + state.lists.size() > 10 * state.entriesInUse + Slack;
}

/// Tells which cached results a set of changes invalidates. Each thread needs a copy of its own.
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
    const Invalidation tolerated = result.dependsOnCode ? Invalidation::None : Invalidation::Code;
    return anyVisitExceeds(*result.visits, tolerated) ||
           changeOfFiles(result.outsideFiles) > tolerated ||
           (!addedOrRemoved.empty() &&
            llvm::any_of(state.lists[result.lookedUpNames],
                         [&](NameId name) { return isAddedOrRemoved(name); })) ||
           llvm::any_of(result.diagnostics, [&](const UnitDiagnostic &diagnostic) {
             // Any edit can move the diagnostic's line.
             return diagnostic.file != NoId && changes[diagnostic.file] > Invalidation::None;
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
  /// The base names of the files that have appeared or gone since the last scan.
  llvm::StringSet<> addedOrRemoved;
  /// The worst change in each visit or list of files.
  std::vector<Invalidation> listChanges;
};

/// The units whose source has changed, if no other unit can have read a changed file. That spares
/// the usual edit a pass over the visits of all units.
std::optional<std::vector<size_t>> soleReaders(const ScanState &state,
                                               ArrayRef<Invalidation> changes) {
  std::vector<size_t> units;
  for (const size_t index : llvm::seq(state.reusable.size())) {
    const ArrayRef<ListId> visits = *state.reusable[index].result.visits;
    const NodeId source = state.reusable[index].unit.source;
    if (changes[source] != Invalidation::None && !visits.empty() &&
        state.visit(visits.front()).file == source)
      units.push_back(index);
  }
  size_t readers = 0;
  for (const auto [id, user] : llvm::enumerate(state.visitedBy))
    if (user && changes[state.visit(id).file] != Invalidation::None)
      readers += state.countVisitors(id);
  return readers == units.size() ? std::optional(std::move(units)) : std::nullopt;
}

/// `areVisited` says that each unit which depends on a changed file has a visit of it.
void dropOutdatedResults(ScanState &state, const std::vector<Invalidation> &changes,
                         bool areVisited, unsigned jobs) {
  OutdatedResultFinder finder(state, changes);
  if (const auto units = areVisited ? soleReaders(state, changes) : std::nullopt) {
    for (const size_t index : *units)
      if (finder.contains(state.reusable[index].result))
        state.reusable.drop(index);
    return;
  }
  std::vector<std::optional<OutdatedResultFinder>> finders(jobs);
  parallelFor(jobs, state.reusable.size(), [&](unsigned worker, size_t index) {
    if (!finders[worker])
      finders[worker].emplace(finder);
    if (finders[worker]->contains(state.reusable[index].result))
      state.reusable.drop(index);
  });
}

/// `changes` are those since the stored state, which is older than the journal.
void dropOutdatedJournalEntries(ScanState &state, std::vector<Invalidation> changes) {
  for (const auto &[file, summary] : state.journal.editedFiles)
    if (changes[file] <= Invalidation::Directives)
      changes[file] = invalidationOf(state.tree, file, NodeChange::Content, &summary);
  OutdatedResultFinder finder(state, std::move(changes));
  for (const auto &[key, result] : llvm::make_early_inc_range(state.journal.results))
    if (finder.contains(result))
      state.journal.results.erase(key);
}

} // namespace

Error revalidate(ScanState &state, const NodeChanges &changes, unsigned jobs) {
  SourceTree &tree = state.tree;
  if (isMostlyGarbage(state))
    return failure("the cache had grown stale");
  const std::vector<std::pair<NodeId, NodeChange>> changed(changes.begin(), changes.end());
  std::vector<std::unique_ptr<FileSummary>> oldSummaries;
  state.editedFiles.clear();
  for (const auto &[id, change] : changed) {
    state.editedFiles.push_back(id);
    oldSummaries.push_back(std::move(tree.summarySlot(id)));
    if (concerns(change, tree[id], Reader::Commands))
      state.commands.settings.clear();
  }
  std::vector<Invalidation> found(changed.size());
  parallelFor(jobs, changed.size(), [&](unsigned /*worker*/, size_t index) {
    const auto [id, change] = changed[index];
    found[index] = invalidationOf(tree, id, change, oldSummaries[index].get());
  });
  // A folder may have become a build folder, or ceased to be one.
  SparseSet isFolderTested;
  for (NodeId id = 0; id < tree.size(); ++id)
    if (!isFolderTested.contains(tree[id].parent) && !changes.contains(id) &&
        tree.knownSummary(id) != nullptr && isFolderTested.insert(tree[id].parent) &&
        tree.knownSummary(id)->inProject != tree.workspace().contains(tree[id].path))
      return failure(tree[id].path + " has changed");

  std::vector<Invalidation> byNode(tree.size(), Invalidation::None);
  for (const auto [change, invalidation] : llvm::zip_equal(changed, found)) {
    if (invalidation == Invalidation::Everything)
      return failure(tree[change.first].path + " has changed");
    byNode[change.first] = invalidation;
  }
  if (!state.journal.results.empty())
    dropOutdatedJournalEntries(state, byNode);
  const size_t edits = found.size() - llvm::count(found, Invalidation::None);
  state.unsavedChanges += edits;
  if (edits == 0)
    return Error::success();
  // The totals are whole after a scan that left a graph, and an outside header has no visit.
  const bool areVisited = state.lastGraph && llvm::all_of(oldSummaries, [](const auto &old) {
                            return old != nullptr && old->inProject;
                          });
  dropOutdatedResults(state, byNode, areVisited, jobs);
  return Error::success();
}

} // namespace layerlint
