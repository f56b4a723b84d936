#include "graph/GraphBuilder.h"

#include "support/Paths.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <cassert>
#include <map>
#include <numeric>

namespace layerlint {
namespace {

/// Sorts stably, without a second copy of the items. Returns the new index of each item.
template <typename Item, typename Less>
std::vector<uint32_t> sortInPlace(std::vector<Item> &items, Less isLess) {
  std::vector<uint32_t> order(items.size()), newIndices(items.size());
  std::iota(order.begin(), order.end(), 0);
  // A scan adds its files and edges nearly in order, so only the rest is sorted and merged in.
  auto byItem = [&](uint32_t a, uint32_t b) { return isLess(items[a], items[b]); };
  const auto unsorted = std::ranges::is_sorted_until(order, byItem);
  std::stable_sort(unsorted, order.end(), byItem);
  std::inplace_merge(order.begin(), unsorted, order.end(), byItem);
  for (const auto [newIndex, oldIndex] : llvm::enumerate(order))
    newIndices[oldIndex] = newIndex;

  // Each cycle of the permutation is rotated once.
  for (uint32_t start = 0; start < items.size(); ++start) {
    if (order[start] == start)
      continue;
    Item first = std::move(items[start]);
    uint32_t hole = start;
    for (; order[hole] != start; hole = std::exchange(order[hole], hole))
      items[hole] = std::move(items[order[hole]]);
    items[hole] = std::move(first);
    order[hole] = hole;
  }
  return newIndices;
}

} // namespace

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
  edge.spelling = edge.spelling.copy(*graph.edgeTexts);
  edge.condition = edge.condition.copy(*graph.edgeTexts);
  edge.otherName = edge.otherName.copy(*graph.edgeTexts);
  graph.allEdges.push_back(edge);
  return EdgeId(graph.allEdges.size() - 1);
}

void GraphBuilder::reserve(size_t files, size_t edges) {
  graph.allFiles.reserve(files);
  graph.allEdges.reserve(edges);
}

void GraphBuilder::addCommand(Evidence evidence, ArrayRef<EdgeId> edges) {
  if (!edges.empty())
    graph.allCommands.push_back({evidence, std::vector{addEdgeGroup(edges)}});
}

uint32_t GraphBuilder::addEdgeGroup(ArrayRef<EdgeId> edges) {
  assert(llvm::all_of(edges, [&](EdgeId id) { return id < graph.allEdges.size(); }));
  llvm::append_range(graph.groupedEdges, edges);
  graph.groupStarts.push_back(uint32_t(graph.groupedEdges.size()));
  return uint32_t(graph.groupStarts.size() - 2);
}

void GraphBuilder::addUnit(TranslationUnit unit, SharedIds edgeGroups) {
  assert(llvm::all_of(*edgeGroups, [&](uint32_t id) { return id + 1 < graph.groupStarts.size(); }));
  unit.edgeSet = uint32_t(graph.allCommands.size());
  graph.allCommands.push_back({unit.evidence, std::move(edgeGroups)});
  graph.allUnits.push_back(std::move(unit));
}

void GraphBuilder::sortFiles() {
  const std::vector<FileId> renumbered =
      sortInPlace(graph.allFiles, [](const File &a, const File &b) { return a.name < b.name; });
  for (Edge &edge : graph.allEdges) {
    edge.from = renumbered[edge.from];
    edge.to = renumbered[edge.to];
  }
  for (TranslationUnit &unit : graph.allUnits)
    if (unit.source != NoId)
      unit.source = renumbered[unit.source];
}

void GraphBuilder::sortEdges() {
  auto key = [](const Edge &e) { return std::tie(e.isImplicit, e.from, e.line, e.to); };
  auto tieBreak = [](const Edge &e) {
    return std::tie(e.evidence, e.isMissing, e.spelling, e.column, e.condition, e.otherName,
                    e.kind);
  };
  std::vector<Edge> &edges = graph.allEdges;
  const std::vector<EdgeId> sortedIds = sortInPlace(edges, [&](const Edge &a, const Edge &b) {
    return key(a) != key(b) ? key(a) < key(b) : tieBreak(a) < tieBreak(b);
  });

  std::vector<EdgeId> mergedIds(edges.size());
  size_t kept = 0;
  for (size_t id = 0; id < edges.size(); ++id) {
    const bool isRepeat = kept != 0 && key(edges[kept - 1]) == key(edges[id]);
    if (!isRepeat && kept++ != id)
      edges[kept - 1] = edges[id];
    mergedIds[id] = EdgeId(kept - 1);
  }
  edges.resize(kept);
  for (EdgeId &id : graph.groupedEdges)
    id = mergedIds[sortedIds[id]];
}

void GraphBuilder::mergeCommands() {
  std::vector<CommandEdges> unmerged = std::exchange(graph.allCommands, {});
  const std::vector<uint32_t> sortedIds =
      sortInPlace(unmerged, [](const CommandEdges &a, const CommandEdges &b) {
        return a.evidence < b.evidence;
      });

  std::vector<uint32_t> mergedIds(unmerged.size(), NoId);
  auto hasEdges = [&](uint32_t group) {
    return graph.groupStarts[group] < graph.groupStarts[group + 1];
  };
  // Equal sets start with the same group, which is their source's. Comparing only those is much
  // quicker than hashing every set.
  std::vector<uint32_t> lastSetStartingWith(graph.groupStarts.size(), NoId);
  for (auto [id, command] : llvm::enumerate(unmerged)) {
    if (llvm::none_of(*command.edgeGroups, hasEdges))
      continue;
    uint32_t &last = lastSetStartingWith[command.edgeGroups->front()];
    if (last == NoId || *graph.allCommands[last].edgeGroups != *command.edgeGroups) {
      last = uint32_t(graph.allCommands.size());
      graph.allCommands.push_back(std::move(command));
    }
    mergedIds[id] = last;
  }
  for (TranslationUnit &unit : graph.allUnits)
    unit.edgeSet = mergedIds[sortedIds[unit.edgeSet]];
}

void GraphBuilder::addEndpoints() {
  std::vector<Endpoint> &endpoints = graph.allEndpoints;
  endpoints.reserve(graph.allFiles.size());
  for (const auto [id, file] : llvm::enumerate(graph.allFiles))
    endpoints.push_back({FileId(id), file.kind == FileKind::Outside
                                         ? file.name.substr(1, file.name.size() - 2)
                                         : ""});

  std::map<std::tuple<FileId, std::string, StringRef>, EndpointId> spelled;
  for (Edge &edge : graph.allEdges) {
    edge.endpoint = edge.to;
    const bool hasSpelling = edge.isGuessed || graph.file(edge.to).kind == FileKind::Excluded;
    if (!hasSpelling && edge.otherName.empty())
      continue;
    const std::string spelling = hasSpelling ? tidySpelling(edge.spelling) : "";
    auto [entry, added] =
        spelled.try_emplace({edge.to, spelling, edge.otherName}, endpoints.size());
    if (added)
      endpoints.push_back({edge.to, spelling, edge.otherName});
    edge.endpoint = entry->second;
  }
}

void GraphBuilder::indexEdges() {
  const size_t files = graph.allFiles.size();
  auto indexOf = [&](const Edge &edge, FileId file) {
    return file + (edge.isImplicit ? files : 0);
  };
  graph.firstOut.assign(2 * files + 1, 0);
  graph.firstIn = graph.firstOut;
  for (const Edge &edge : graph.allEdges) {
    ++graph.firstOut[indexOf(edge, edge.from) + 1];
    ++graph.firstIn[indexOf(edge, edge.to) + 1];
  }
  std::partial_sum(graph.firstOut.begin(), graph.firstOut.end(), graph.firstOut.begin());
  std::partial_sum(graph.firstIn.begin(), graph.firstIn.end(), graph.firstIn.begin());
  graph.explicitCount = graph.firstOut[files];

  std::vector<EdgeId> next = graph.firstIn;
  graph.incoming.resize(graph.allEdges.size());
  for (const auto [id, edge] : llvm::enumerate(graph.allEdges))
    graph.incoming[next[indexOf(edge, edge.to)]++] = id;
}

IncludeGraph GraphBuilder::partialGraph(std::vector<File> files, ArrayRef<Edge> edges) {
  GraphBuilder builder;
  builder.graph.allFiles = std::move(files);
  for (const Edge &edge : edges)
    builder.addEdge(edge);
  builder.addEndpoints();
  builder.indexEdges();
  builder.graph.lacksEdges = true;
  return std::move(builder.graph);
}

IncludeGraph GraphBuilder::finish() {
  sortFiles();
  sortEdges();
  mergeCommands();
  addEndpoints();
  indexEdges();
  return std::move(graph);
}

} // namespace layerlint
