#include "report/Hotspots.h"

#include "report/RunSummary.h"

#include <llvm/ADT/DenseSet.h>

#include <algorithm>
#include <map>

namespace layerlint::report {

std::vector<Hotspot> findHotspots(const IncludeGraph &graph, ArrayRef<Finding> findings,
                                  size_t maxCount) {
  struct Usage {
    Hotspot hotspot;
    llvm::DenseSet<FileId> sources;
  };
  std::map<EdgeId, Usage> usages;
  for (const auto &[index, finding] : llvm::enumerate(findings)) {
    if (!isReachabilityFinding(finding))
      continue;
    for (const Source &source : finding.sources)
      for (const EdgeId edge : finding.sources.routeOf(source)) {
        auto &[hotspot, sources] = usages[edge];
        sources.insert(source.file);
        hotspot.edge = edge;
        hotspot.files = std::max<size_t>(
            {hotspot.files, sources.size(), edge == finding.edge ? finding.affected : 0});
        if (hotspot.findings.empty() || hotspot.findings.back() != index)
          hotspot.findings.push_back(index);
      }
  }

  std::vector<Hotspot> ranked;
  for (auto &[edge, line] : usages)
    if (line.hotspot.files > 1 && graph.isBlamable(graph.edge(edge).from))
      ranked.push_back(std::move(line.hotspot));
  std::ranges::stable_sort(ranked, std::greater(), &Hotspot::files);
  ranked.resize(std::min(ranked.size(), maxCount));
  return ranked;
}

} // namespace layerlint::report
