#include "report/Hotspots.h"

#include "report/RunSummary.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

#include <algorithm>

namespace layerlint::report {
namespace {

/// Counts the files whose routes use each `#include` line. Thousands of findings can share one list
/// of origins, so the routes of each list are walked only once.
class RouteCounter {
public:
  void add(const Finding &finding) {
    const OriginList &list = finding.origins;
    const auto [files, isNewList] = filesOfList.try_emplace(list.begin());
    if (isNewList)
      for (const Origin &origin : list) {
        files->second.set(origin.file);
        for (const EdgeId edge : origin.route) {
          usages[edge].files.set(origin.file);
          listEdges.insert({list.begin(), edge});
        }
      }
    for (const EdgeId edge : list.routeSuffix())
      usages[edge].files |= files->second;
    if (finding.edge != NoId)
      usages[finding.edge].affected =
          std::max(usages[finding.edge].affected, finding.affected->size());
  }

  /// Returns every line that was counted, without its findings, in no particular order.
  std::vector<Hotspot> lines() const {
    std::vector<Hotspot> all;
    for (const auto &[edge, usage] : usages)
      all.push_back({edge, std::max<size_t>(usage.files.count(), usage.affected)});
    return all;
  }

  /// Whether a route of a finding that was added uses the line.
  bool uses(const Finding &finding, EdgeId edge) const {
    return llvm::is_contained(finding.origins.routeSuffix(), edge) ||
           listEdges.contains({finding.origins.begin(), edge});
  }

private:
  struct Usage {
    FileSet files;
    /// The most files that a finding on this line affects, which includes files without a route.
    size_t affected = 0;
  };

  llvm::DenseMap<EdgeId, Usage> usages;
  // A shared list of origins is identified by the address of its first origin.
  llvm::DenseMap<const Origin *, FileSet> filesOfList;
  llvm::DenseSet<std::pair<const Origin *, EdgeId>> listEdges;
};

} // namespace

std::vector<Hotspot> findHotspots(const IncludeGraph &graph, ArrayRef<Finding> findings,
                                  size_t maxCount) {
  RouteCounter counter;
  for (const Finding &finding : findings)
    if (isReachabilityFinding(finding) && !finding.origins.empty())
      counter.add(finding);

  std::vector<Hotspot> ranked = counter.lines();
  std::erase_if(ranked, [&](const Hotspot &line) {
    return line.files <= 1 || !graph.isProjectFile(graph.edge(line.edge).from);
  });
  std::ranges::sort(ranked, [](const Hotspot &a, const Hotspot &b) {
    return a.files != b.files ? a.files > b.files : a.edge < b.edge;
  });
  ranked.resize(std::min(ranked.size(), maxCount));
  for (Hotspot &hotspot : ranked)
    for (const auto &[index, finding] : llvm::enumerate(findings))
      if (isReachabilityFinding(finding) && counter.uses(finding, hotspot.edge))
        hotspot.findings.push_back(index);
  return ranked;
}

} // namespace layerlint::report
