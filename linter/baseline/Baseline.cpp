#include "baseline/Baseline.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {

Baseline recordBaseline(const IncludeGraph &graph, ArrayRef<Finding> findings) {
  ExtentMaker maker(&graph);
  NameSetCache sets;
  Baseline baseline;
  for (const Finding &finding : findings) {
    if (finding.isAboutSuppression())
      continue;
    FindingExtent entry = maker.extentOf(finding);
    for (FindingKey &key : splitKeyOf(finding)) {
      if (const std::optional<FindingKey> pair = pairKeyOf(finding);
          pair && !finding.cycle.isInCut && !finding.cycle.isInTiedCut) {
        entry.exampleFile = key.file;
        entry.exampleTarget = key.target;
        key = *pair;
      }
      baseline[key].add(entry, sets);
    }
  }
  return baseline;
}

Baseline entriesMatchedBy(const IncludeGraph &graph, ArrayRef<Finding> findings) {
  ExtentMaker maker(&graph);
  NameSetCache sets;
  Baseline matched;
  for (const Finding &finding : findings) {
    FindingExtent entry = maker.extentOf(finding);
    entry.errorSources = entry.sources;
    for (const FindingKey &key : splitKeyOf(finding)) {
      matched[key].add(entry, sets);
      if (!key.kind.empty() && !finding.isAboutSuppression())
        matched[key.withoutDetails()].add(entry, sets);
    }
    if (const std::optional<FindingKey> pair = pairKeyOf(finding))
      matched[*pair].add(entry, sets);
  }
  return matched;
}

void updatePairsOfParts(Baseline &baseline, ArrayRef<Finding> findings) {
  std::map<FindingKey, FindingKey> pairOfLine, firstLineOfPair;
  for (const Finding &finding : llvm::make_filter_range(findings, pairKeyOf)) {
    const FindingKey line = keyOf(finding), pair = *pairKeyOf(finding);
    pairOfLine.emplace(line, pair);
    firstLineOfPair.emplace(pair, line);
  }
  if (pairOfLine.empty())
    return;

  NameSetCache sets;
  Baseline pairs;
  for (const auto &[oldKey, oldEntry] : baseline) {
    if (!oldKey.isPairOfParts())
      continue;
    FindingKey key = oldKey;
    FindingExtent entry = oldEntry;
    const auto ofExample = pairOfLine.find({key.rule, entry.exampleFile, entry.exampleTarget});
    if (ofExample != pairOfLine.end() && !firstLineOfPair.contains(key))
      key = ofExample->second;

    const bool isExampleOfPair = ofExample != pairOfLine.end() && ofExample->second == key;
    if (const auto line = firstLineOfPair.find(key);
        line != firstLineOfPair.end() && !isExampleOfPair) {
      entry.exampleFile = line->second.file;
      entry.exampleTarget = line->second.target;
    }
    pairs[key].add(entry, sets);
  }
  std::erase_if(baseline, [](const auto &item) { return item.first.isPairOfParts(); });
  baseline.merge(pairs);
}

} // namespace layerlint
