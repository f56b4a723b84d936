#include "checks/routes/Cycles.h"

#include "checks/routes/Approaches.h"
#include "graph/Components.h"

namespace layerlint {
namespace {

/// About a third of a second of searching.
constexpr size_t CycleSearchBudget = 30'000'000;

std::vector<uint32_t> setsOver(const IncludeGraph &graph, EdgeTest mayTake) {
  std::vector<Arc> arcs;
  for (const EdgeId id : graph.edgeIds())
    if (mayTake(id))
      arcs.push_back({graph.edge(id).from, graph.edge(id).to});
  return stronglyConnectedSets(graph.files().size(), arcs);
}

} // namespace

std::vector<CycleEdge> findCycles(const IncludeGraph &graph, CommandIndex &commands,
                                  EdgeTest mayTake) {
  const std::vector<uint32_t> sets = setsOver(graph, mayTake);
  auto isOnCycle = [&](EdgeId id) {
    return sets[graph.edge(id).from] == sets[graph.edge(id).to] && mayTake(id);
  };

  std::vector<CycleEdge> found;
  std::vector<uint32_t> takenSets;
  Approaches approaches(graph, commands);
  FileId searched = NoId;
  for (const EdgeId id : llvm::make_filter_range(graph.edgeIds(), isOnCycle)) {
    const Edge &edge = graph.edge(id);
    if (approaches.work() < CycleSearchBudget) {
      if (std::exchange(searched, edge.from) != edge.from)
        approaches.search(edge.from, isOnCycle);
      Source best = approaches.best(edge.to, Ending(graph, id));
      std::ranges::rotate(best.route, best.route.end() - 1);
      found.push_back(
          {id, sets[edge.from], best.evidence, best.mayBeInfeasible, std::move(best.route)});
      continue;
    }
    if (takenSets.empty())
      takenSets = setsOver(graph, [&](EdgeId other) {
        return graph.edge(other).evidence != Evidence::Inactive && mayTake(other);
      });
    const bool isClosed = takenSets[edge.from] == takenSets[edge.to];
    found.push_back(
        {id, sets[edge.from], isClosed ? edge.evidence : Evidence::Inactive, !isClosed});
  }
  return found;
}

} // namespace layerlint
