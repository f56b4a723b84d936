#include "graph/Cuts.h"

#include "graph/Components.h"

#include <llvm/ADT/DenseSet.h>

namespace layerlint {
namespace {

constexpr uint32_t Uncuttable = UINT32_MAX / 2;

/// Dinic's maximum flow. Arcs come in pairs, so `arc ^ 1` is the reverse of `arc`.
class FlowNetwork {
public:
  uint32_t addNode() { return nodeCount++; }

  void addArc(uint32_t from, uint32_t to, uint32_t capacity) {
    arcs.insert(arcs.end(), {{from, to}, {to, from}});
    residual.insert(residual.end(), {capacity, 0});
  }

  void saturate(uint32_t source, uint32_t sink) {
    const Adjacency out(nodeCount, arcs);
    while (measureDistances(out, sink), distances[source] != NoId)
      pushAlongShortestPaths(out, source, sink);
  }

  /// After `saturate`: whether the node is on the sink's side of the cut.
  bool stillReachesSink(uint32_t node) const { return distances[node] != NoId; }

private:
  void measureDistances(const Adjacency &out, uint32_t sink) {
    distances.assign(nodeCount, NoId);
    distances[sink] = 0;
    std::vector<uint32_t> queue{sink};
    for (size_t next = 0; next < queue.size(); ++next) {
      for (const uint32_t arc : out[queue[next]]) {
        if (residual[arc ^ 1] > 0 && distances[arcs[arc].to] == NoId) {
          distances[arcs[arc].to] = distances[queue[next]] + 1;
          queue.push_back(arcs[arc].to);
        }
      }
    }
  }

  void pushAlongShortestPaths(const Adjacency &out, uint32_t source, uint32_t sink) {
    std::vector<uint32_t> tried(nodeCount), path;
    while (true) {
      const uint32_t node = path.empty() ? source : arcs[path.back()].to;
      if (node == sink) {
        for (const uint32_t arc : std::exchange(path, {})) {
          --residual[arc];
          ++residual[arc ^ 1];
        }
      } else if (tried[node] < out[node].size()) {
        const uint32_t arc = out[node][tried[node]];
        if (residual[arc] > 0 && distances[arcs[arc].to] == distances[node] - 1)
          path.push_back(arc);
        else
          ++tried[node];
      } else if (path.empty()) {
        return;
      } else {
        ++tried[arcs[path.back()].from];
        path.pop_back();
      }
    }
  }

  uint32_t nodeCount = 0;
  std::vector<Arc> arcs;
  std::vector<uint32_t> residual, distances;
};

/// Returns the edges of each line of the cut. One line can have several edges, if it resolves to
/// different files under different commands. It is a node of the network, so that it counts once.
std::vector<Route> cutLines(const IncludeGraph &graph, ArrayRef<FileId> starts, EdgeTest mayTake,
                            EdgeTest enters) {
  FlowNetwork network;
  for (size_t file = 0; file < graph.files().size(); ++file)
    network.addNode();
  const uint32_t source = network.addNode(), sink = network.addNode();
  for (const FileId start : starts)
    network.addArc(source, start, Uncuttable);

  std::vector<std::pair<uint32_t, Route>> lines;
  for (const EdgeId id : llvm::make_filter_range(graph.allEdgeIds(), mayTake)) {
    const Edge &edge = graph.edge(id);
    const Edge *previous = lines.empty() ? nullptr : &graph.edge(lines.back().second.front());
    if (previous == nullptr || previous->from != edge.from || previous->line != edge.line) {
      lines.emplace_back(network.addNode(), Route());
      network.addArc(edge.from, lines.back().first,
                     graph.isProjectFile(edge.from) ? 1 : Uncuttable);
    }
    lines.back().second.push_back(id);
    network.addArc(lines.back().first, enters(id) ? sink : edge.to, Uncuttable);
  }
  network.saturate(source, sink);

  std::vector<Route> cut;
  for (auto &[node, edges] : lines)
    if (network.stillReachesSink(node) && !network.stillReachesSink(graph.edge(edges.front()).from))
      cut.push_back(std::move(edges));
  return cut;
}

/// Finds a shortest route from the starts to a target that passes through a given line.
class RoutesThroughLine {
public:
  RoutesThroughLine(const IncludeGraph &graph, ArrayRef<FileId> starts, EdgeTest mayTake,
                    EdgeTest enters)
      : graph(graph), enters(enters),
        heads(RouteSearch::ofAllEdges(graph, RouteSearch::Direction::Forward)),
        tails(RouteSearch::ofAllEdges(graph, RouteSearch::Direction::Backward)),
        entries(graph.files().size(), NoId) {
    std::vector<FileId> includers;
    for (const EdgeId edge : llvm::reverse(graph.allEdgeIds()))
      if (mayTake(edge) && enters(edge))
        entries[includers.emplace_back(graph.edge(edge).from)] = edge;
    auto passes = [&](EdgeId edge) { return mayTake(edge) && !enters(edge); };
    heads.run(starts, passes);
    tails.run(includers, passes);
  }

  /// Returns nothing if the shortest route through the line would visit a file twice.
  std::optional<CutLine> through(const Route &line) const {
    std::optional<CutLine> best;
    for (const EdgeId edge : line) {
      const std::optional<Route> head = joined(heads.route(graph.edge(edge).from), Route{edge});
      std::optional<Route> route =
          enters(edge) ? head : joined(head, tails.route(graph.edge(edge).to));
      if (route && !enters(edge))
        route->push_back(entries[graph.edge(route->back()).to]);
      if (route && isSimple(*route) && (!best || route->size() < best->route.size()))
        best = CutLine{edge, std::move(*route)};
    }
    return best;
  }

private:
  bool isSimple(const Route &route) const {
    llvm::SmallDenseSet<FileId> left;
    return llvm::all_of(route,
                        [&](EdgeId edge) { return left.insert(graph.edge(edge).from).second; });
  }

  const IncludeGraph &graph;
  EdgeTest enters;
  RouteSearch heads, tails;
  std::vector<EdgeId> entries;
};

} // namespace

std::vector<CutLine> minimumCut(const IncludeGraph &graph, ArrayRef<FileId> starts,
                                EdgeTest mayTake, EdgeTest enters) {
  const std::vector<Route> lines = cutLines(graph, starts, mayTake, enters);
  llvm::DenseSet<EdgeId> cutEdges;
  for (const Route &line : lines)
    cutEdges.insert(line.begin(), line.end());

  // Each line of a minimum cut has a route that avoids the cut's other lines and visits no file
  // twice. That is the fallback where the shortest route through the line does visit one twice.
  const RoutesThroughLine unrestricted(graph, starts, mayTake, enters);
  const RoutesThroughLine avoidingCut(
      graph, starts, [&](EdgeId edge) { return mayTake(edge) && !cutEdges.contains(edge); },
      enters);
  std::vector<CutLine> cut;
  for (const Route &line : lines) {
    std::optional<CutLine> shortest = unrestricted.through(line);
    cut.push_back(shortest ? std::move(*shortest) : *avoidingCut.through(line));
  }
  return cut;
}

} // namespace layerlint
