#include "scan/state/ScanState.h"

namespace layerlint {

void ScanState::addToTotals(const ScannedUnit &scanned) {
  const UnitKind kind = scanned.unit.kind;
  auto isImproved = [kind](std::optional<UnitKind> &best) {
    if (best && *best <= kind)
      return false;
    best = kind;
    return true;
  };
  auto add = [&](ArrayRef<uint32_t> ids, llvm::MutableArrayRef<std::optional<UnitKind>> best,
                 std::vector<uint32_t> &all) {
    for (const uint32_t id : ids) {
      assert(id < best.size() && "a result refers to an entry that its table lacks");
      if (!best[id])
        all.push_back(id);
      isImproved(best[id]);
    }
  };
  enteredBy.resize(tree.size());
  usedBy.resize(resolvedIncludes.size());
  listUsedBy.resize(lists.size());
  for (const ListId id : scanned.result.visits) {
    if (!isImproved(listUsedBy[id]))
      continue;
    add(visit(id).file, enteredBy, enteredFiles);
    add(visit(id).includes, usedBy, usedIncludes);
  }
  // A list of outside files cannot equal a visit, which starts with a project file.
  if (isImproved(listUsedBy[scanned.result.outsideFiles]))
    add(lists[scanned.result.outsideFiles], enteredBy, enteredFiles);
}

const FileClassifier::Classification &FileClassifier::classify(NodeId file) {
  if (file >= classified.size())
    classified.resize(tree.size());
  std::unique_ptr<Classification> &classification = classified[file];
  if (classification)
    return *classification;
  const std::optional<std::string> name = tree.workspace().nameOf(tree[file].path);
  classification = std::make_unique<Classification>(Classification{name.value_or(tree[file].path)});
  if (name)
    classification->kind = StringRef(*name).starts_with(BuildPrefix) || options.isExcluded(*name)
                               ? FileKind::Excluded
                               : FileKind::Project;
  return *classification;
}

} // namespace layerlint
