#include "scan/state/ScanState.h"

namespace layerlint {

void ScanState::addToTotals(const ScannedUnit &scanned) {
  const UnitKind kind = scanned.unit.kind;
  auto add = [kind](ArrayRef<uint32_t> ids, llvm::MutableArrayRef<std::optional<UnitKind>> best,
                    std::vector<uint32_t> &all) {
    for (const uint32_t id : ids) {
      assert(id < best.size() && "a result refers to an entry that its table lacks");
      if (best[id] && *best[id] <= kind)
        continue;
      if (!best[id])
        all.push_back(id);
      best[id] = kind;
    }
  };
  enteredBy.resize(tree.size());
  usedBy.resize(resolvedIncludes.size());
  add(scanned.result.entered, enteredBy, enteredFiles);
  add(scanned.result.resolvedIncludes, usedBy, usedIncludes);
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
