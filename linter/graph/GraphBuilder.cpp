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
std::vector<uint32_t> sortInPlace(llvm::MutableArrayRef<Item> items, Less isLess) {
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
  std::vector<File> &files = graph.allFiles;
  if (!unsortedFiles.empty() || (!files.empty() && files.back().name >= file.name)) {
    const ArrayRef<File> sorted = ArrayRef(files).drop_back(unsortedFiles.size());
    if (const File *known = std::ranges::lower_bound(sorted, file.name, {}, &File::name);
        known != sorted.end() && known->name == file.name)
      return FileId(known - sorted.begin());
    if (const auto [known, isNew] = unsortedFiles.try_emplace(file.name, files.size()); !isNew)
      return known->second;
  }
  files.push_back(std::move(file));
  return FileId(files.size() - 1);
}

FileId GraphBuilder::addLeaf(StringRef spelling) {
  return addFile({.name = "<" + tidySpelling(spelling) + ">", .kind = FileKind::Outside});
}

EdgeId GraphBuilder::addEdge(Edge edge) {
  edge.spelling = edge.spelling.copy(*graph.edgeTexts);
  edge.condition = edge.condition.copy(*graph.edgeTexts);
  return addEdgeWithSharedTexts(edge);
}

EdgeId GraphBuilder::addEdgeWithSharedTexts(const Edge &edge) {
  assert(edge.from < graph.allFiles.size() && edge.to < graph.allFiles.size());
  graph.allEdges.emplace_back(edge).otherName = edge.otherName.copy(*graph.edgeTexts);
  return EdgeId(graph.allEdges.size() - 1);
}

void GraphBuilder::keepAlive(std::shared_ptr<const void> owner) {
  graph.textOwners.push_back(std::move(owner));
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

/// Returns the new id of each file, which the edges do not have yet.
std::vector<FileId> GraphBuilder::sortFiles() {
  std::vector<FileId> newIds = sortInPlace<File>(
      graph.allFiles, [](const File &a, const File &b) { return a.name < b.name; });
  for (TranslationUnit &unit : graph.allUnits)
    if (unit.source != NoId)
      unit.source = newIds[unit.source];
  return newIds;
}

void GraphBuilder::sortEdges(ArrayRef<FileId> newFileIds) {
  auto key = [](const Edge &e) { return std::tuple(e.isImplicit, e.from, e.line, e.to); };
  auto tieBreak = [](const Edge &e) {
    return std::tie(e.evidence, e.isMissing, e.spelling, e.column, e.condition, e.otherName,
                    e.kind);
  };
  // The edges before `start` are in their final places. In most scans, that is nearly all of them.
  size_t start = 0;
  for (const auto [id, edge] : llvm::enumerate(graph.allEdges)) {
    edge.from = newFileIds[edge.from];
    edge.to = newFileIds[edge.to];
    const ArrayRef<Edge> placed = ArrayRef(graph.allEdges).take_front(start);
    if (!placed.empty() && key(edge) <= key(placed.back()))
      start = std::ranges::lower_bound(placed, key(edge), {}, key) - placed.begin();
    else if (start == id)
      ++start;
  }

  const auto edges = llvm::MutableArrayRef(graph.allEdges).drop_front(start);
  const std::vector<EdgeId> sortedIds = sortInPlace(edges, [&](const Edge &a, const Edge &b) {
    return key(a) != key(b) ? key(a) < key(b) : tieBreak(a) < tieBreak(b);
  });
  std::vector<EdgeId> mergedIds(edges.size());
  size_t kept = 0;
  for (size_t id = 0; id < edges.size(); ++id) {
    const bool isRepeat = kept != 0 && key(edges[kept - 1]) == key(edges[id]);
    if (!isRepeat && kept++ != id)
      edges[kept - 1] = edges[id];
    mergedIds[id] = EdgeId(start + kept - 1);
  }
  graph.allEdges.resize(start + kept);
  for (EdgeId &id : graph.groupedEdges)
    if (id >= start)
      id = mergedIds[sortedIds[id - start]];
}

void GraphBuilder::mergeCommands() {
  std::vector<CommandEdges> unmerged = std::exchange(graph.allCommands, {});
  const std::vector<uint32_t> sortedIds =
      sortInPlace<CommandEdges>(unmerged, [](const CommandEdges &a, const CommandEdges &b) {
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

/// Also fills the compact copies of the files and edges.
void GraphBuilder::addEndpoints() {
  std::vector<Endpoint> &endpoints = graph.allEndpoints;
  endpoints.reserve(graph.allFiles.size());
  for (const auto [id, file] : llvm::enumerate(graph.allFiles)) {
    graph.kinds.push_back(file.kind);
    endpoints.push_back({FileId(id)});
    if (file.kind == FileKind::Outside)
      endpoints.back().spelling = file.name.substr(1, file.name.size() - 2);
  }

  std::map<std::tuple<FileId, std::string, StringRef>, EndpointId> spelled;
  graph.hops.reserve(graph.allEdges.size());
  for (Edge &edge : graph.allEdges) {
    edge.endpoint = edge.to;
    if (const bool hasSpelling = edge.isGuessed || graph.kinds[edge.to] == FileKind::Excluded;
        hasSpelling || !edge.otherName.empty()) {
      const std::string spelling = hasSpelling ? tidySpelling(edge.spelling) : "";
      auto [entry, added] =
          spelled.try_emplace({edge.to, spelling, edge.otherName}, endpoints.size());
      if (added)
        endpoints.push_back({edge.to, spelling, edge.otherName});
      edge.endpoint = entry->second;
    }
    graph.hops.push_back({edge.from, edge.to, edge.endpoint, edge.evidence, edge.kind});
    graph.explicitCount += edge.isImplicit ? 0 : 1;
  }
}

void GraphBuilder::indexEdges() {
  const size_t files = graph.allFiles.size();
  auto indexOf = [&](size_t edge, FileId file) {
    return file + (edge < graph.explicitCount ? 0 : files);
  };
  graph.firstOut.assign(2 * files + 1, 0);
  graph.firstIn = graph.firstOut;
  for (const auto [id, hop] : llvm::enumerate(graph.hops)) {
    ++graph.firstOut[indexOf(id, hop.from) + 1];
    ++graph.firstIn[indexOf(id, hop.to) + 1];
  }
  std::partial_sum(graph.firstOut.begin(), graph.firstOut.end(), graph.firstOut.begin());
  std::partial_sum(graph.firstIn.begin(), graph.firstIn.end(), graph.firstIn.begin());

  std::vector<EdgeId> next = graph.firstIn;
  graph.incoming.resize(graph.hops.size());
  for (const auto [id, hop] : llvm::enumerate(graph.hops))
    graph.incoming[next[indexOf(id, hop.to)]++] = id;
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
  sortEdges(sortFiles());
  mergeCommands();
  addEndpoints();
  indexEdges();
  return std::move(graph);
}

} // namespace layerlint
