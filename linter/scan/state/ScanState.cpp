#include "scan/state/ScanState.h"

#include "support/Parallel.h"

namespace layerlint {
namespace {

/// The index into `UseCounts`.
size_t roleOf(UnitKind kind, bool isVisit) { return size_t(kind) * 2 + size_t(isVisit); }

/// The uses of lists in one stretch of the units.
struct CountedUses {
  /// A large project has tens of millions of visits, and nearly all have been seen before.
  void add(ArrayRef<ListId> used, size_t role, size_t listCount) {
    counts[role].resize(listCount);
    uint32_t *count = counts[role].data();
    for (const ListId list : used)
      if (count[list]++ == 0)
        firstUses.emplace_back(list, role);
  }

  ScanState::UseCounts counts;
  std::vector<std::pair<ListId, size_t>> firstUses;
};

} // namespace

void ScanState::startScan(const Workspace &workspace) {
  tree.use(workspace);
  // Each edit in an editor can leave some kilobytes of lists behind.
  constexpr size_t ListsBetweenReleases = 64;
  if (!units.empty() && lists.countAddedSinceRelease() > ListsBetweenReleases) {
    llvm::BitVector isUsed(lists.size());
    for (const auto [id, user] : llvm::enumerate(visitedBy))
      isUsed[id] = user.has_value();
    for (const ScannedUnit &scanned : units)
      isUsed.set(scanned.result.outsideFiles).set(scanned.result.lookedUpNames);
    lists.releaseUnused(isUsed);
  }
  if (!units.empty()) // They are empty after a scan that failed before it ran any.
    reusable = ReusableResults(std::exchange(units, {}));
}

void ScanState::clearTotals() {
  useCounts = {};
  totalFromCounts();
}

void ScanState::addUse(ListId list, size_t role) {
  const auto kind = UnitKind(role / 2);
  auto add = [&](ArrayRef<uint32_t> ids, llvm::MutableArrayRef<std::optional<UnitKind>> best,
                 std::vector<uint32_t> &all) {
    for (const uint32_t id : ids) {
      assert(id < best.size() && "a result refers to an entry that its table lacks");
      if (!best[id])
        all.push_back(id);
      best[id] = std::min(best[id].value_or(kind), kind);
    }
  };
  if (role != roleOf(kind, /*isVisit=*/true)) {
    add(lists[list], enteredBy, enteredFiles);
  } else if (!visitedBy[list] || kind < *visitedBy[list]) {
    visitedBy[list] = kind;
    add(visit(list).file, enteredBy, enteredFiles);
    add(visit(list).includes, usedBy, usedIncludes);
  }
  entriesInUse = usedIncludes.size() + enteredFiles.size() + units.size();
}

void ScanState::addToTotals(size_t firstUnit, unsigned jobs) {
  enteredBy.resize(tree.size());
  usedBy.resize(resolvedIncludes.size());
  visitedBy.resize(lists.size());
  // Each thread takes one stretch of the units, so that the totals keep the order of the units.
  // More threads would only wait for memory.
  constexpr unsigned MostThreads = 4;
  const size_t count = units.size() - firstUnit;
  std::vector<CountedUses> parts(std::min(jobs, MostThreads));
  parallelFor(jobs, parts.size(), [&](unsigned /*worker*/, size_t part) {
    for (const size_t index :
         llvm::seq(count * part / parts.size(), count * (part + 1) / parts.size())) {
      const auto &[unit, key, result] = units[firstUnit + index];
      parts[part].add(*result.visits, roleOf(unit.kind, /*isVisit=*/true), visitedBy.size());
      parts[part].add(result.outsideFiles, roleOf(unit.kind, /*isVisit=*/false), visitedBy.size());
    }
  });
  for (const CountedUses &part : parts) {
    for (const auto &[list, role] : part.firstUses) {
      useCounts[role].resize(visitedBy.size());
      useCounts[role][list] += part.counts[role][list];
      addUse(list, role);
    }
  }
}

void ScanState::countUses(UnitKind kind, const UnitResult &result, int times) {
  for (const bool isVisit : {false, true}) {
    std::vector<uint32_t> &counts = useCounts[roleOf(kind, isVisit)];
    counts.resize(lists.size());
    for (const ListId list : isVisit ? *result.visits : ArrayRef(result.outsideFiles))
      counts[list] += times;
  }
}

size_t ScanState::countVisitors(ListId id) const {
  size_t sum = 0;
  for (const UnitKind kind : {UnitKind::Command, UnitKind::Inferred, UnitKind::ResolvedOnly})
    if (const std::vector<uint32_t> &counts = useCounts[roleOf(kind, /*isVisit=*/true)];
        id < counts.size())
      sum += counts[id];
  return sum;
}

void ScanState::totalFromCounts() {
  enteredFiles.clear();
  usedIncludes.clear();
  enteredBy.assign(tree.size(), std::nullopt);
  usedBy.assign(resolvedIncludes.size(), std::nullopt);
  visitedBy.assign(lists.size(), std::nullopt);
  for (const auto [role, counts] : llvm::enumerate(useCounts))
    for (const auto [list, count] : llvm::enumerate(counts))
      if (count != 0)
        addUse(list, role);
}

/// `Workspace::nameOf`, but quicker for the many files that lie side by side in no build folder.
std::optional<StringRef> FileClassifier::projectName(const PathNode &node) {
  const Workspace &workspace = tree.workspace();
  if (node.parent == plainFolder || workspace.buildFolderOf(folderOf(node.path)).empty()) {
    plainFolder = node.parent;
    return pathBelow(workspace.root(), node.path);
  }
  const std::optional<std::string> name = workspace.nameOf(node.path);
  return name ? std::optional(StringRef(*name).copy(namesInBuildFolders)) : std::nullopt;
}

FileKind FileClassifier::classify(NodeId file) {
  if (file >= kinds.size()) {
    kinds.resize(tree.size());
    names.resize(kinds.size());
  }
  const std::optional<StringRef> name = projectName(tree[file]);
  if (!name)
    kinds[file] = FileKind::Outside;
  else if (name->starts_with(BuildPrefix) || options.isExcluded(*name))
    kinds[file] = FileKind::Excluded;
  else
    kinds[file] = FileKind::Project;
  names[file] = name.value_or(tree[file].path);
  return *kinds[file];
}

} // namespace layerlint
