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
  edge.otherName = edge.otherName.copy(*graph.edgeTexts);
  return addEdgeWithSharedTexts(edge);
}

EdgeId GraphBuilder::addEdgeWithSharedTexts(const Edge &edge) {
  assert(edge.from < graph.allFiles.size() && edge.to < graph.allFiles.size());
  graph.allEdges.push_back(edge);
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
  return graph.addGroup(edges);
}

void GraphBuilder::addUnit(TranslationUnit unit, SharedIds edgeGroups) {
  assert(llvm::all_of(*edgeGroups, [&](uint32_t id) { return id + 1 < graph.groupStarts.size(); }));
  unit.edgeSet = uint32_t(graph.allCommands.size());
  graph.allCommands.push_back({unit.evidence, std::move(edgeGroups)});
  graph.allUnits.push_back(std::move(unit));
}

/// The edges do not get the new ids yet.
void GraphBuilder::sortFiles() {
  newFileIds = sortInPlace<File>(graph.allFiles,
                                 [](const File &a, const File &b) { return a.name < b.name; });
  for (TranslationUnit &unit : graph.allUnits)
    if (unit.source != NoId)
      unit.source = newFileIds[unit.source];
}

void GraphBuilder::sortEdges() {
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
  std::vector<EdgeId> sortedIds = sortInPlace(edges, [&](const Edge &a, const Edge &b) {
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
  firstMovedEdge = start;
  for (EdgeId &id : sortedIds)
    id = mergedIds[id];
  movedEdges = std::move(sortedIds);
  for (EdgeId &id : graph.groupedEdges)
    id = finalId(id);
}

void GraphData::mergeCommands() {
  std::vector<CommandEdges> unmerged = std::exchange(allCommands, {});
  const std::vector<uint32_t> sortedIds =
      sortInPlace<CommandEdges>(unmerged, [](const CommandEdges &a, const CommandEdges &b) {
        return a.evidence < b.evidence;
      });

  std::vector<uint32_t> mergedIds(unmerged.size(), NoId);
  auto hasEdges = [&](uint32_t group) { return groupStarts[group] < groupStarts[group + 1]; };
  // Equal sets start with the same group, which is their source's. Comparing only those is much
  // quicker than hashing every set.
  std::vector<uint32_t> lastSetStartingWith(groupStarts.size(), NoId);
  for (auto [id, command] : llvm::enumerate(unmerged)) {
    if (llvm::none_of(*command.edgeGroups, hasEdges))
      continue;
    uint32_t &last = lastSetStartingWith[command.edgeGroups->front()];
    if (last == NoId || *allCommands[last].edgeGroups != *command.edgeGroups) {
      last = uint32_t(allCommands.size());
      allCommands.push_back(std::move(command));
    }
    mergedIds[id] = last;
  }
  for (TranslationUnit &unit : allUnits)
    unit.edgeSet = mergedIds[sortedIds[unit.edgeSet]];
}

void GraphData::addEndpoints() {
  kinds.clear();
  hops.clear();
  explicitCount = 0;
  std::vector<Endpoint> &endpoints = allEndpoints;
  endpoints.clear();
  endpoints.reserve(allFiles.size());
  for (const auto [id, file] : llvm::enumerate(allFiles)) {
    kinds.push_back(file.kind);
    endpoints.push_back({FileId(id)});
    if (file.kind == FileKind::Outside)
      endpoints.back().spelling = file.name.substr(1, file.name.size() - 2);
  }

  std::map<std::tuple<FileId, std::string, StringRef>, EndpointId> spelled;
  hops.reserve(allEdges.capacity());
  for (Edge &edge : allEdges) {
    edge.endpoint = edge.to;
    if (const bool hasSpelling = edge.isGuessed || kinds[edge.to] == FileKind::Excluded;
        hasSpelling || !edge.otherName.empty()) {
      const std::string spelling = hasSpelling ? tidySpelling(edge.spelling) : "";
      auto [entry, added] =
          spelled.try_emplace({edge.to, spelling, edge.otherName}, endpoints.size());
      if (added)
        endpoints.push_back({edge.to, spelling, edge.otherName});
      edge.endpoint = entry->second;
    }
    hops.push_back(edge.hop());
    explicitCount += edge.isImplicit ? 0 : 1;
  }
}

void GraphData::indexEdges() {
  const size_t files = allFiles.size();
  auto indexOf = [&](size_t edge, FileId file) {
    return file + (edge < explicitCount ? 0 : files);
  };
  firstOut.assign(2 * files + 1, 0);
  firstIn = firstOut;
  for (const auto [id, hop] : llvm::enumerate(hops)) {
    ++firstOut[indexOf(id, hop.from) + 1];
    ++firstIn[indexOf(id, hop.to) + 1];
  }
  std::partial_sum(firstOut.begin(), firstOut.end(), firstOut.begin());
  std::partial_sum(firstIn.begin(), firstIn.end(), firstIn.begin());

  std::vector<EdgeId> next = firstIn;
  incoming.resize(hops.size());
  for (const auto [id, hop] : llvm::enumerate(hops))
    incoming[next[indexOf(id, hop.to)]++] = id;
}

IncludeGraph GraphBuilder::finish() {
  sortFiles();
  sortEdges();
  graph.mergeCommands();
  graph.addEndpoints();
  graph.indexEdges();
  return IncludeGraph(std::move(graph));
}

} // namespace layerlint
