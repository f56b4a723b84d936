#include "graph/GraphEditor.h"

#include <cassert>

namespace layerlint {

GraphData &GraphEditor::unshared(IncludeGraph &graph) {
  if (graph.data.use_count() != 1)
    graph = IncludeGraph(GraphData(*graph.data));
  return *graph.data;
}

GraphEditor::GraphEditor(IncludeGraph &edited) : edited(edited), data(unshared(edited)) {}

/// Moves the items between the replaced stretches to their new places, each of them once.
template <typename Item>
void GraphEditor::makeRoom(std::vector<Item> &items) const {
  const size_t oldSize = items.size();
  const size_t newSize = oldSize - replacements.back().oldEnd + replacements.back().newEnd();
  items.resize(std::max(oldSize, newSize));
  auto stretchAfter = [&](size_t index) {
    const size_t end = index + 1 < replacements.size() ? replacements[index + 1].oldStart : oldSize;
    return llvm::MutableArrayRef(items).take_front(end).drop_front(replacements[index].oldEnd);
  };
  // In these two orders, no stretch lands on one that has yet to move.
  for (const auto [index, replaced] : llvm::enumerate(replacements))
    if (replaced.newEnd() < replaced.oldEnd)
      llvm::copy(stretchAfter(index), items.begin() + replaced.newEnd());
  for (size_t index = replacements.size(); index-- > 0;)
    if (const Replacement &replaced = replacements[index]; replaced.newEnd() > replaced.oldEnd)
      std::ranges::copy_backward(stretchAfter(index),
                                 items.begin() + replaced.newEnd() + stretchAfter(index).size());
  items.resize(newSize);
}

std::vector<EdgeId> GraphEditor::replaceLines(const IncludeGraph &part, ArrayRef<FileId> files,
                                              ArrayRef<FileId> fileIds) {
  assert(replacements.empty() && llvm::is_sorted(files));
  std::vector<EdgeId> newIds(part.edges().size(), NoId);
  for (const std::shared_ptr<const void> &owner : part.parts().textOwners)
    if (!llvm::is_contained(data.textOwners, owner))
      data.textOwners.push_back(owner);
  bool changesEndpoints = false;
  EdgeId growth = 0; // It wraps around if the graph shrinks, and so do the sums with it.
  for (const FileId source : files) {
    const File &now = part.file(source);
    const FileId id = fileIds[source];
    File &file = data.allFiles[id];
    std::tie(file.hasUnknownInclude, file.annotations, file.layout) =
        std::tie(now.hasUnknownInclude, now.annotations, now.layout);
    Replacement &replaced = replacements.emplace_back(
        Replacement{data.firstOut[id], data.firstOut[id + 1], data.firstOut[id] + growth});
    for (const EdgeId old : llvm::seq(replaced.oldStart, replaced.oldEnd))
      changesEndpoints |= data.hops[old].endpoint != data.hops[old].to;
    for (const EdgeId added : part.edgesFrom(source)) {
      newIds[added] = replaced.newEnd();
      Edge &edge = replaced.edges.emplace_back(part.edge(added));
      changesEndpoints |= edge.endpoint != edge.to;
      edge.from = id;
      edge.endpoint = edge.to = fileIds[edge.to];
    }
    growth = replaced.newEnd() - replaced.oldEnd;
  }
  if (replacements.empty())
    return newIds;

  makeRoom(data.allEdges);
  makeRoom(data.hops);
  data.explicitCount += growth;
  for (const Replacement &replaced : replacements) {
    for (const auto [index, edge] : llvm::enumerate(replaced.edges)) {
      data.allEdges[replaced.newStart + index] = edge;
      data.hops[replaced.newStart + index] = edge.hop();
    }
  }
  if (changesEndpoints)
    data.addEndpoints();
  data.indexEdges();
  return newIds;
}

/// `NoId` for an edge that was replaced.
EdgeId GraphEditor::newIdOf(EdgeId old) const {
  const auto next = std::ranges::upper_bound(replacements, old, {}, &Replacement::oldStart);
  if (next == replacements.begin())
    return old;
  return old < next[-1].oldEnd ? NoId : old - next[-1].oldEnd + next[-1].newEnd();
}

void GraphEditor::replaceGroups(const Groups &changed, uint32_t keptCount, uint32_t count) {
  std::vector<uint32_t> starts{0};
  std::vector<EdgeId> edges;
  starts.reserve(count + 1);
  edges.reserve(data.groupedEdges.size() + changed.size() * 16);
  auto replaced = changed.begin();
  for (uint32_t group = 0; group < count; ++group) {
    if (replaced != changed.end() && replaced->first == group)
      llvm::append_range(edges, replaced++->second);
    else if (group < keptCount)
      for (const uint32_t index : llvm::seq(data.groupStarts[group], data.groupStarts[group + 1]))
        if (const EdgeId id = newIdOf(data.groupedEdges[index]); id != NoId)
          edges.push_back(id);
    starts.push_back(edges.size());
  }
  data.groupStarts = std::move(starts);
  data.groupedEdges = std::move(edges);
}

void GraphEditor::setCommands(std::vector<SharedIds> groupsOfUnits) {
  data.allCommands.clear();
  for (auto [unit, taken] : llvm::zip_equal(data.allUnits, groupsOfUnits)) {
    unit.edgeSet = data.allCommands.size();
    data.allCommands.push_back({unit.evidence, std::move(taken)});
  }
  data.mergeCommands();
}

} // namespace layerlint
