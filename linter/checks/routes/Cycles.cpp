#include "checks/routes/Cycles.h"

#include "checks/routes/RouteFinder.h"
#include "graph/Components.h"

namespace layerlint {
namespace {

/// How many edges the searches for example cycles may look at. That takes about a third of a
/// second.
constexpr size_t CycleSearchBudget = 30'000'000;

std::vector<uint32_t> cycleGroupsOver(const IncludeGraph &graph, EdgeTest mayTake) {
  std::vector<Arc> arcs;
  for (const EdgeId id : graph.edgeIds())
    if (mayTake(id))
      arcs.push_back({graph.edge(id).from, graph.edge(id).to});
  return stronglyConnectedSets(graph.files().size(), arcs);
}

} // namespace

std::vector<CycleEdge> findCycles(const IncludeGraph &graph, CommandIndex &commands,
                                  EdgeTest mayTake) {
  const std::vector<uint32_t> groups = cycleGroupsOver(graph, mayTake);
  auto isOnCycle = [&](EdgeId id) {
    return groups[graph.edge(id).from] == groups[graph.edge(id).to] && mayTake(id);
  };

  std::vector<CycleEdge> found;
  std::vector<uint32_t> takenGroups;
  RouteFinder routes(graph, commands);
  FileId searched = NoId;
  for (const EdgeId id : llvm::make_filter_range(graph.edgeIds(), isOnCycle)) {
    const Edge &edge = graph.edge(id);
    if (routes.work() < CycleSearchBudget) {
      if (std::exchange(searched, edge.from) != edge.from)
        routes.searchInto(edge.from, isOnCycle);
      Source best = routes.bestRoute(edge.to, RouteSuffix(graph, id));
      std::ranges::rotate(best.route, best.route.end() - 1);
      found.push_back(
          {id, groups[edge.from], best.evidence, best.mayBeInfeasible, std::move(best.route)});
      continue;
    }
    if (takenGroups.empty())
      takenGroups = cycleGroupsOver(graph, [&](EdgeId other) {
        return graph.edge(other).evidence != Evidence::Inactive && mayTake(other);
      });
    const bool isClosed = takenGroups[edge.from] == takenGroups[edge.to];
    found.push_back(
        {id, groups[edge.from], isClosed ? edge.evidence : Evidence::Inactive, !isClosed});
  }
  return found;
}

} // namespace layerlint
