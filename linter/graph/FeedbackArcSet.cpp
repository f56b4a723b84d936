// Every feedback arc set corresponds to an order of the nodes: it holds the arcs that point
// backwards in that order. So both methods here look for an order with light backward arcs.
#include "graph/Cuts.h"

#include "graph/Components.h"
#include "support/SparseSet.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <cassert>
#include <set>

namespace layerlint {
namespace {

/// The graph to order. Each cycle of fixed arcs has been merged into one node, so an order exists
/// in which no fixed arc points backwards.
struct WeightedGraph {
  WeightedGraph(uint32_t givenNodeCount, ArrayRef<WeightedArc> givenArcs) {
    std::vector<Arc> fixedArcs;
    for (const WeightedArc &arc : givenArcs)
      if (arc.weight == WeightedArc::Fixed)
        fixedArcs.push_back({arc.from, arc.to});
    const std::vector<uint32_t> merged = stronglyConnectedSets(givenNodeCount, fixedArcs);
    nodeCount = *std::ranges::max_element(merged) + 1;
    outgoing.resize(nodeCount);
    incoming.resize(nodeCount);
    for (const WeightedArc &given : givenArcs) {
      const WeightedArc arc{merged[given.from], merged[given.to], given.weight};
      if (arc.from != arc.to) {
        outgoing[arc.from].push_back(arcs.size());
        incoming[arc.to].push_back(arcs.size());
      }
      arcs.push_back(arc);
    }
  }

  uint32_t nodeCount;
  /// In the order given, with their ends renumbered.
  std::vector<WeightedArc> arcs;
  /// The indices of each node's arcs, without those from the node to itself.
  std::vector<std::vector<uint32_t>> outgoing, incoming;
};

/// Finds a best order by dynamic programming over the subsets of nodes. Returns each node's
/// position, and sets `isTied` for the arcs that point backwards in any best order.
std::vector<double> exactOrder(const WeightedGraph &graph, std::vector<bool> &isTied) {
  const uint32_t allNodes = (1U << graph.nodeCount) - 1;
  // `remaining[placed]` is the least cost of putting the other nodes after those in `placed`.
  std::vector<uint64_t> remaining(allNodes + 1);
  auto costWithNext = [&](uint32_t placed, uint32_t node) {
    if ((placed >> node & 1) != 0)
      return UINT64_MAX;
    uint64_t cost = remaining[placed | 1U << node];
    for (const uint32_t arc : graph.outgoing[node])
      cost += (placed >> graph.arcs[arc].to & 1) != 0 ? graph.arcs[arc].weight : 0;
    return cost;
  };
  for (uint32_t placed = allNodes; placed-- > 0;) {
    remaining[placed] = UINT64_MAX;
    for (uint32_t node = 0; node < graph.nodeCount; ++node)
      remaining[placed] = std::min(remaining[placed], costWithNext(placed, node));
  }

  std::vector<double> positions(graph.nodeCount);
  std::vector<bool> startsABestOrder(allNodes + 1);
  startsABestOrder[0] = true;
  for (uint32_t placed = 0, chosen = 0, position = 0; placed < allNodes; ++placed) {
    for (uint32_t node = 0; node < graph.nodeCount && startsABestOrder[placed]; ++node) {
      if (costWithNext(placed, node) != remaining[placed])
        continue;
      startsABestOrder[placed | 1U << node] = true;
      for (const uint32_t arc : graph.outgoing[node])
        isTied[arc] = isTied[arc] || (placed >> graph.arcs[arc].to & 1) != 0;
      if (placed == chosen) {
        chosen |= 1U << node;
        positions[node] = position++;
      }
    }
  }
  return positions;
}

/// The greedy heuristic of Eades, Lin and Smyth. It repeatedly moves a sink to the back, or else a
/// source to the front, or else the node whose outgoing arcs most outweigh its incoming ones.
std::vector<double> greedyOrder(const WeightedGraph &graph) {
  std::vector<int64_t> weightOut(graph.nodeCount), weightIn(graph.nodeCount);
  for (const WeightedArc &arc : graph.arcs) {
    weightOut[arc.from] += arc.from != arc.to ? arc.weight : 0;
    weightIn[arc.to] += arc.from != arc.to ? arc.weight : 0;
  }
  auto priorityOf = [&](uint32_t node) {
    const bool hasFixedArcIn = weightIn[node] >= WeightedArc::Fixed;
    return std::tuple(weightOut[node] != 0, weightIn[node] != 0, hasFixedArcIn,
                      weightIn[node] - weightOut[node], node);
  };
  std::set<decltype(priorityOf(0))> unplaced;
  for (uint32_t node = 0; node < graph.nodeCount; ++node)
    unplaced.insert(priorityOf(node));
  auto subtract = [&](std::vector<int64_t> &weights, uint32_t node, uint32_t weight) {
    if (unplaced.erase(priorityOf(node)) == 0)
      return;
    weights[node] -= weight;
    unplaced.insert(priorityOf(node));
  };

  std::vector<double> positions(graph.nodeCount);
  for (uint32_t front = 0, back = graph.nodeCount; !unplaced.empty();) {
    const auto node = std::get<uint32_t>(unplaced.extract(unplaced.begin()).value());
    positions[node] = weightOut[node] == 0 ? --back : front++;
    for (const uint32_t arc : graph.outgoing[node])
      subtract(weightIn, graph.arcs[arc].to, graph.arcs[arc].weight);
    for (const uint32_t arc : graph.incoming[node])
      subtract(weightOut, graph.arcs[arc].from, graph.arcs[arc].weight);
  }
  return positions;
}

/// Moves `node` to the place among its neighbours where its own backward arcs weigh least.
/// Returns whether that is better than its old place.
bool moveToBestPlace(const WeightedGraph &graph, uint32_t node, std::vector<double> &positions) {
  // For each neighbour: its position, and how the cost changes when the node moves past it.
  std::vector<std::pair<double, int64_t>> changes;
  for (const uint32_t arc : graph.outgoing[node])
    changes.emplace_back(positions[graph.arcs[arc].to], graph.arcs[arc].weight);
  for (const uint32_t arc : graph.incoming[node])
    changes.emplace_back(positions[graph.arcs[arc].from], -int64_t{graph.arcs[arc].weight});
  if (changes.empty())
    return false;
  llvm::sort(changes);

  int64_t cost = 0, currentCost = 0, bestCost = 0;
  double bestPlace = changes.front().first - 1;
  for (size_t index = 0; index < changes.size(); ++index) {
    const auto [position, change] = changes[index];
    cost += change;
    if (position < positions[node])
      currentCost = cost;
    const double next = index + 1 < changes.size() ? changes[index + 1].first : position + 2;
    const double between = (position + next) / 2;
    if (cost < bestCost && position < between && between < next) {
      bestCost = cost;
      bestPlace = between;
    }
  }
  if (bestCost >= currentCost)
    return false;
  positions[node] = bestPlace;
  return true;
}

/// Improves the greedy order by moving single nodes, in a bounded number of rounds.
std::vector<double> heuristicOrder(const WeightedGraph &graph) {
  constexpr unsigned MaxRounds = 8;
  std::vector<double> positions = greedyOrder(graph);
  bool hasImproved = true;
  for (unsigned round = 0; round < MaxRounds && std::exchange(hasImproved, false); ++round)
    for (uint32_t node = 0; node < graph.nodeCount; ++node)
      hasImproved = moveToBestPlace(graph, node, positions) || hasImproved;
  return positions;
}

/// Takes each arc out of the cut that closes no cycle with the uncut ones, heaviest first. Each
/// test is a search, so in a very large graph it stops before it has tried them all.
void restoreNeedlessArcs(const WeightedGraph &graph, std::vector<bool> &isCut) {
  std::vector<uint32_t> cut;
  llvm::copy_if(llvm::seq<uint32_t>(0, isCut.size()), std::back_inserter(cut),
                [&](uint32_t arc) { return isCut[arc]; });
  std::ranges::stable_sort(cut, std::greater(), [&](uint32_t a) { return graph.arcs[a].weight; });

  int64_t budget = 2'000'000 + 20 * int64_t(graph.arcs.size());
  SparseSet seen;
  for (size_t index = 0; index < cut.size() && budget > 0; ++index) {
    const WeightedArc &tested = graph.arcs[cut[index]];
    seen.clear();
    seen.insert(tested.to);
    std::vector<uint32_t> queue{tested.to};
    for (size_t next = 0; next < queue.size() && !seen.contains(tested.from); ++next) {
      for (const uint32_t arc : graph.outgoing[queue[next]]) {
        --budget;
        if (!isCut[arc] && seen.insert(graph.arcs[arc].to))
          queue.push_back(graph.arcs[arc].to);
      }
    }
    isCut[cut[index]] = seen.contains(tested.from);
  }
}

void markOppositeTies(const WeightedGraph &graph, FeedbackArcSet &result) {
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> cutWeights;
  for (const auto [index, arc] : llvm::enumerate(graph.arcs))
    if (result.isCut[index])
      cutWeights[{arc.from, arc.to}] = arc.weight;
  for (const auto [index, arc] : llvm::enumerate(graph.arcs))
    result.isTied[index] = cutWeights.lookup({arc.to, arc.from}) == arc.weight;
}

} // namespace

FeedbackArcSet minimumFeedbackArcSet(uint32_t nodeCount, ArrayRef<WeightedArc> arcs) {
  assert(nodeCount > 0);
  const WeightedGraph graph(nodeCount, arcs);
  FeedbackArcSet result{.isTied = std::vector<bool>(arcs.size()),
                        .isExact = graph.nodeCount <= MaxNodesForExactCut};
  const std::vector<double> positions =
      result.isExact ? exactOrder(graph, result.isTied) : heuristicOrder(graph);
  for (const WeightedArc &arc : graph.arcs) {
    const bool pointsBack = positions[arc.to] <= positions[arc.from];
    assert(!(pointsBack && arc.weight == WeightedArc::Fixed && arc.from != arc.to));
    result.isCut.push_back(pointsBack && arc.weight != WeightedArc::Fixed);
  }
  if (!result.isExact) {
    restoreNeedlessArcs(graph, result.isCut);
    markOppositeTies(graph, result);
  }
  for (size_t index = 0; index < arcs.size(); ++index)
    result.isTied[index] = result.isTied[index] && !result.isCut[index];
  return result;
}

} // namespace layerlint
