#include "scan/state/ScanState.h"

#include "support/Parallel.h"

namespace layerlint {
namespace {

/// A unit's visit, or its list of outside files.
struct ListUse {
  ListId list;
  UnitKind kind;
  bool isVisit;

  uint8_t bit() const { return uint8_t(1U << (unsigned(kind) * 2 + unsigned(isVisit))); }
};

/// Appends the uses that `seen` lacks, and adds them to it. A large project has tens of millions of
/// visits, and nearly all have been seen before.
void addFirstUses(const ScannedUnit &scanned, uint8_t *seen, std::vector<ListUse> &uses) {
  auto add = [&](ListUse use) {
    if ((seen[use.list] & use.bit()) != 0)
      return;
    seen[use.list] |= use.bit();
    uses.push_back(use);
  };
  const UnitKind kind = scanned.unit.kind;
  for (const ListId visit : *scanned.result.visits)
    add({visit, kind, /*isVisit=*/true});
  add({scanned.result.outsideFiles, kind, /*isVisit=*/false});
}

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
  enteredFiles.clear();
  usedIncludes.clear();
  enteredBy.clear();
  usedBy.clear();
  visitedBy.clear();
}

void ScanState::addToTotals(size_t firstUnit, unsigned jobs) {
  enteredBy.resize(tree.size());
  usedBy.resize(resolvedIncludes.size());
  visitedBy.resize(lists.size());
  // Each thread takes one stretch of the units, so that the totals keep the order of the units.
  // More threads would only wait for memory.
  constexpr unsigned MostThreads = 4;
  const size_t count = units.size() - firstUnit;
  std::vector<std::vector<ListUse>> parts(std::min(jobs, MostThreads));
  parallelFor(jobs, parts.size(), [&](unsigned /*worker*/, size_t part) {
    std::vector<uint8_t> seen(lists.size());
    for (const size_t index :
         llvm::seq(count * part / parts.size(), count * (part + 1) / parts.size()))
      addFirstUses(units[firstUnit + index], seen.data(), parts[part]);
  });

  auto add = [&](ArrayRef<uint32_t> ids, UnitKind kind,
                 llvm::MutableArrayRef<std::optional<UnitKind>> best, std::vector<uint32_t> &all) {
    for (const uint32_t id : ids) {
      assert(id < best.size() && "a result refers to an entry that its table lacks");
      if (!best[id])
        all.push_back(id);
      best[id] = std::min(best[id].value_or(kind), kind);
    }
  };
  for (const std::vector<ListUse> &part : parts) {
    for (const auto [list, kind, isVisit] : part) {
      if (!isVisit) {
        add(lists[list], kind, enteredBy, enteredFiles);
      } else if (!visitedBy[list] || kind < *visitedBy[list]) {
        visitedBy[list] = kind;
        add(visit(list).file, kind, enteredBy, enteredFiles);
        add(visit(list).includes, kind, usedBy, usedIncludes);
      }
    }
  }
  entriesInUse = usedIncludes.size() + enteredFiles.size() + units.size();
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
