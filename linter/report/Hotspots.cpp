#include "report/Hotspots.h"

#include "report/Outcome.h"

#include <llvm/ADT/DenseSet.h>

#include <algorithm>
#include <map>

namespace layerlint::report {

std::vector<Hotspot> findHotspots(const IncludeGraph &graph, ArrayRef<Finding> findings,
                                  size_t most) {
  struct Traffic {
    Hotspot spot;
    llvm::DenseSet<FileId> sources;
  };
  std::map<EdgeId, Traffic> traffic;
  for (const auto &[index, finding] : llvm::enumerate(findings)) {
    if (!followsRoutes(finding))
      continue;
    for (const Source &source : finding.sources)
      for (const EdgeId edge : finding.sources.routeOf(source)) {
        auto &[spot, sources] = traffic[edge];
        sources.insert(source.file);
        spot.edge = edge;
        spot.files = std::max<size_t>(
            {spot.files, sources.size(), edge == finding.edge ? finding.affected : 0});
        if (spot.findings.empty() || spot.findings.back() != index)
          spot.findings.push_back(index);
      }
  }

  std::vector<Hotspot> ranked;
  for (auto &[edge, line] : traffic)
    if (line.spot.files > 1 && graph.isBlamable(graph.edge(edge).from))
      ranked.push_back(std::move(line.spot));
  std::ranges::stable_sort(ranked, std::greater(), &Hotspot::files);
  ranked.resize(std::min(ranked.size(), most));
  return ranked;
}

} // namespace layerlint::report
