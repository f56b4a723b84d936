#include "graph/GraphBuilder.h"

#include "support/Paths.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

#include <map>
#include <numeric>

namespace layerlint {

FileId GraphBuilder::addFile(File file) {
  auto [entry, added] = ids.try_emplace(file.name, graph.allFiles.size());
  if (added)
    graph.allFiles.push_back(std::move(file));
  return entry->second;
}

FileId GraphBuilder::addLeaf(StringRef spelling) {
  return addFile({.name = "<" + tidySpelling(spelling) + ">", .kind = FileKind::Outside});
}

EdgeId GraphBuilder::addEdge(Edge edge) {
  assert(edge.from < graph.allFiles.size() && edge.to < graph.allFiles.size());
  graph.allEdges.push_back(std::move(edge));
  return EdgeId(graph.allEdges.size() - 1);
}

void GraphBuilder::addCommand(Evidence evidence, std::vector<EdgeId> edges) {
  assert(llvm::all_of(edges, [&](EdgeId id) { return id < graph.allEdges.size(); }));
  graph.allCommands.push_back({evidence, std::move(edges)});
}

void GraphBuilder::addUnit(TranslationUnit unit, std::vector<EdgeId> edges) {
  unit.edgeSet = uint32_t(graph.allCommands.size());
  addCommand(unit.evidence, std::move(edges));
  graph.allUnits.push_back(std::move(unit));
}

void GraphBuilder::sortFiles() {
  std::vector<File> unsorted = std::exchange(graph.allFiles, {});
  std::vector<FileId> order(unsorted.size()), renumbered(unsorted.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](FileId id) { return StringRef(unsorted[id].name); });
  graph.allFiles.reserve(unsorted.size());
  for (const FileId id : order) {
    renumbered[id] = FileId(graph.allFiles.size());
    graph.allFiles.push_back(std::move(unsorted[id]));
  }
  for (Edge &edge : graph.allEdges) {
    edge.from = renumbered[edge.from];
    edge.to = renumbered[edge.to];
  }
  for (TranslationUnit &unit : graph.allUnits)
    if (unit.source != NoId)
      unit.source = renumbered[unit.source];
}

std::vector<EdgeId> GraphBuilder::sortEdges() {
  std::vector<Edge> unsorted = std::exchange(graph.allEdges, {});
  std::vector<EdgeId> order(unsorted.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](EdgeId id) {
    const Edge &e = unsorted[id];
    return std::tie(e.from, e.line, e.to, e.evidence, e.isMissing, e.spelling, e.column,
                    e.condition);
  });

  auto key = [](const Edge &e) { return std::tie(e.from, e.line, e.to); };
  std::vector<EdgeId> renumbered(unsorted.size());
  graph.allEdges.reserve(unsorted.size());
  for (const EdgeId id : order) {
    if (graph.allEdges.empty() || key(graph.allEdges.back()) != key(unsorted[id]))
      graph.allEdges.push_back(std::move(unsorted[id]));
    renumbered[id] = EdgeId(graph.allEdges.size() - 1);
  }

  return renumbered;
}

void GraphBuilder::mergeCommands(ArrayRef<EdgeId> newEdgeIds) {
  std::vector<CommandEdges> unmerged = std::exchange(graph.allCommands, {});
  std::vector<uint32_t> order(unmerged.size()), renumbered(unmerged.size(), NoId);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](uint32_t id) { return unmerged[id].evidence; });

  llvm::DenseMap<ArrayRef<EdgeId>, uint32_t> idOfSet;
  for (const uint32_t id : order) {
    CommandEdges &command = unmerged[id];
    if (command.edges.empty())
      continue;
    for (EdgeId &edge : command.edges)
      edge = newEdgeIds[edge];
    const auto [entry, added] = idOfSet.try_emplace(command.edges, graph.allCommands.size());
    renumbered[id] = entry->second;
    if (added)
      graph.allCommands.push_back(std::move(command));
  }
  for (TranslationUnit &unit : graph.allUnits)
    unit.edgeSet = renumbered[unit.edgeSet];
}

void GraphBuilder::addEndpoints() {
  auto add = [&](FileId file, std::string spelling) {
    const bool hasAliases = isPathLikeSpelling(spelling);
    graph.allEndpoints.push_back({file, std::move(spelling), hasAliases});
  };
  graph.allEndpoints.reserve(graph.allFiles.size());
  for (const FileId id : graph.fileIds()) {
    const File &file = graph.file(id);
    add(id, file.kind == FileKind::Outside ? file.name.substr(1, file.name.size() - 2) : "");
  }

  std::map<std::pair<FileId, std::string>, EndpointId> spelled;
  for (Edge &edge : graph.allEdges) {
    edge.endpoint = edge.to;
    if (!edge.isGuessed && graph.file(edge.to).kind != FileKind::Excluded)
      continue;
    const std::string spelling = tidySpelling(edge.spelling);
    auto [entry, added] = spelled.try_emplace({edge.to, spelling}, graph.allEndpoints.size());
    if (added)
      add(edge.to, spelling);
    edge.endpoint = entry->second;
  }
}

void GraphBuilder::indexEdges() {
  graph.firstOut.assign(graph.allFiles.size() + 1, 0);
  graph.firstIn = graph.firstOut;
  for (const Edge &edge : graph.allEdges) {
    ++graph.firstOut[edge.from + 1];
    ++graph.firstIn[edge.to + 1];
  }
  std::partial_sum(graph.firstOut.begin(), graph.firstOut.end(), graph.firstOut.begin());
  std::partial_sum(graph.firstIn.begin(), graph.firstIn.end(), graph.firstIn.begin());

  std::vector<EdgeId> next = graph.firstIn;
  graph.incoming.resize(graph.allEdges.size());
  for (const EdgeId id : graph.edgeIds())
    graph.incoming[next[graph.edge(id).to]++] = id;
}

IncludeGraph GraphBuilder::finish() {
  sortFiles();
  mergeCommands(sortEdges());
  addEndpoints();
  indexEdges();
  return std::move(graph);
}

} // namespace layerlint
