#include "graph/Cycles.h"

#include "graph/Components.h"
#include "graph/RouteFinder.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <set>

namespace layerlint {
namespace {

/// How many edges the searches for cycles may look at, which takes a fraction of a second.
constexpr size_t SharedSearchBudget = 5'000'000;
/// What each edge adds to the budget of its own cycle group. So a small group is always searched in
/// full, however large the other groups are.
constexpr size_t SearchBudgetPerEdge = 64;

/// Numbers each file with its strongly connected component in the graph of just these edges.
template <class EdgeRange>
std::vector<uint32_t> cycleGroupsOver(const IncludeGraph &graph, EdgeRange &&edges) {
  std::vector<Arc> arcs;
  for (const EdgeId id : edges)
    arcs.push_back({graph.edge(id).from, graph.edge(id).to});
  return stronglyConnectedSets(graph.files().size(), arcs);
}

/// Marks in `found` those of `edges` that pass `mayTake` and lie on a cycle of such edges.
void markEdgesOnCycles(const IncludeGraph &graph, ArrayRef<EdgeId> edges, EdgeTest mayTake,
                       llvm::BitVector &found) {
  const auto taken = llvm::to_vector(llvm::make_filter_range(edges, mayTake));
  const std::vector<uint32_t> groups = cycleGroupsOver(graph, taken);
  for (const EdgeId id : taken)
    if (groups[graph.edge(id).from] == groups[graph.edge(id).to])
      found.set(id);
}

/// Finds which of `edges` lie on a cycle whose conditions can hold together, with one pass for each
/// distinct condition. If there are too many, it takes all cycles to be feasible: an unsure error
/// is better than a cycle that passes unseen.
llvm::BitVector edgesOnFeasibleCycles(const IncludeGraph &graph, ArrayRef<EdgeId> edges) {
  ConditionTable table(graph);
  std::set<ConditionId> conditions;
  for (const EdgeId id : edges)
    conditions.insert(table.conditionOf(id));
  const bool isTooCostly =
      conditions.size() * (edges.size() + graph.files().size()) > SharedSearchBudget;
  llvm::BitVector feasible(graph.edges().size(), isTooCostly);
  for (const ConditionId condition : isTooCostly ? std::set<ConditionId>() : conditions)
    markEdgesOnCycles(
        graph, edges, [&](EdgeId id) { return table.implies(condition, table.conditionOf(id)); },
        feasible);
  return feasible;
}

/// Works out the evidence of the edges that the budget left without a cycle, in linear passes.
void classifyUnsearched(const IncludeGraph &graph, std::vector<CycleEdge> &cycles,
                        const llvm::DenseMap<uint32_t, size_t> &budgets) {
  std::vector<EdgeId> edges;
  for (const CycleEdge &cycle : cycles)
    if (budgets.at(cycle.group) == 0)
      edges.push_back(cycle.edge);
  if (edges.empty())
    return;
  llvm::BitVector taken(graph.edges().size());
  markEdgesOnCycles(
      graph, edges, [&](EdgeId id) { return graph.edge(id).evidence != Evidence::Inactive; },
      taken);
  const llvm::BitVector feasible = edgesOnFeasibleCycles(graph, edges);
  for (CycleEdge &cycle : cycles) {
    if (!cycle.cycle.empty())
      continue;
    cycle.evidence = taken.test(cycle.edge) ? graph.edge(cycle.edge).evidence : Evidence::Inactive;
    cycle.mayBeInfeasible = !taken.test(cycle.edge) && !feasible.test(cycle.edge);
  }
}

} // namespace

std::vector<CycleEdge> findCycles(const IncludeGraph &graph, CommandIndex &commands,
                                  EdgeTest mayTake) {
  const std::vector<uint32_t> groups =
      cycleGroupsOver(graph, llvm::make_filter_range(graph.edgeIds(), mayTake));
  std::vector<CycleEdge> cycles;
  // The searches test each edge many times, so the answer is worked out once.
  llvm::BitVector onCycle(graph.edges().size());
  for (const auto [id, edge] : llvm::enumerate(graph.edges())) {
    if (groups[edge.from] != groups[edge.to] || !mayTake(id))
      continue;
    onCycle.set(id);
    cycles.push_back({EdgeId(id), groups[edge.from]});
  }
  llvm::DenseMap<uint32_t, size_t> budgets;
  for (const CycleEdge &cycle : cycles)
    budgets[cycle.group] += SearchBudgetPerEdge + SharedSearchBudget / cycles.size();

  RouteFinder routes(graph, commands);
  FileId searched = NoId;
  for (CycleEdge &cycle : cycles) {
    size_t &budget = budgets[cycle.group];
    if (budget == 0)
      continue;
    const Edge &edge = graph.edge(cycle.edge);
    const size_t workBefore = routes.work();
    if (std::exchange(searched, edge.from) != edge.from)
      routes.searchInto(edge.from, [&](EdgeId id) { return onCycle.test(id); });
    Origin best = routes.bestRoute(edge.to, RouteSuffix(graph, cycle.edge));
    std::ranges::rotate(best.route, best.route.end() - 1);
    cycle = {cycle.edge, cycle.group, best.evidence, best.mayBeInfeasible, std::move(best.route)};
    budget -= std::min(budget, routes.work() - workBefore + cycle.cycle.size());
  }
  classifyUnsearched(graph, cycles, budgets);
  return cycles;
}

} // namespace layerlint
