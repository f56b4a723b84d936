#include "scan/state/ScanState.h"

namespace layerlint {

void ScanState::startScan(const Workspace &workspace) {
  tree.use(workspace);
  for (ScannedUnit &scanned : units)
    reusable[scanned.key] = std::move(scanned.result);
  units.clear();
  enteredFiles.clear();
  usedVisits.clear();
  usedIncludes.clear();
  enteredBy.clear();
  usedBy.clear();
  countedLists = {};
  countedOutsideFiles = {};
}

void ScanState::addToTotals(const ScannedUnit &scanned) {
  const UnitKind kind = scanned.unit.kind;
  auto add = [&](ArrayRef<uint32_t> ids, llvm::MutableArrayRef<std::optional<UnitKind>> best,
                 std::vector<uint32_t> &all) {
    for (const uint32_t id : ids) {
      assert(id < best.size() && "a result refers to an entry that its table lacks");
      if (!best[id])
        all.push_back(id);
      best[id] = std::min(best[id].value_or(kind), kind);
    }
  };
  enteredBy.resize(tree.size());
  usedBy.resize(resolvedIncludes.size());
  SmallVector<bool, 0> &isCounted = countedLists[size_t(kind)];
  isCounted.resize(lists.size());

  // A large project has tens of millions of visits, and nearly all have been counted before.
  auto wasCounted = [counted = isCounted.data()](ListId id) { return counted[id]; };
  for (ArrayRef<ListId> rest = *scanned.result.visits;
       !(rest = rest.drop_while(wasCounted)).empty();) {
    const ListId id = rest.front();
    isCounted[id] = true;
    usedVisits.push_back(id);
    add(visit(id).file, enteredBy, enteredFiles);
    add(visit(id).includes, usedBy, usedIncludes);
  }
  if (countedOutsideFiles[size_t(kind)].insert(scanned.result.outsideFiles))
    add(lists[scanned.result.outsideFiles], enteredBy, enteredFiles);
}

FileKind FileClassifier::classify(NodeId file) {
  if (file >= kinds.size()) {
    kinds.resize(tree.size());
    names.resize(kinds.size());
  }
  std::optional<std::string> name = tree.workspace().nameOf(tree[file].path);
  if (!name)
    kinds[file] = FileKind::Outside;
  else if (StringRef(*name).starts_with(BuildPrefix) || options.isExcluded(*name))
    kinds[file] = FileKind::Excluded;
  else
    kinds[file] = FileKind::Project;
  names[file] = std::move(name).value_or(tree[file].path);
  return *kinds[file];
}

} // namespace layerlint
