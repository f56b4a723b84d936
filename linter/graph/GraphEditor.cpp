#include "graph/GraphEditor.h"

#include <cassert>

namespace layerlint {

GraphEditor::GraphEditor(IncludeGraph old)
    : graph(old.data.use_count() == 1 ? GraphData(std::move(*old.data)) : GraphData(*old.data)) {}

FileId GraphEditor::idOf(const File &file) const {
  const auto found = std::ranges::lower_bound(graph.allFiles, file.name, {}, &File::name);
  assert(found != graph.allFiles.end() && found->name == file.name);
  return found - graph.allFiles.begin();
}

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

std::vector<EdgeId> GraphEditor::replaceLines(const IncludeGraph &part, ArrayRef<FileId> files) {
  assert(replacements.empty() && llvm::is_sorted(files));
  std::vector<EdgeId> newIds(part.edges().size(), NoId);
  for (const std::shared_ptr<const void> &owner : part.parts().textOwners)
    if (!llvm::is_contained(graph.textOwners, owner))
      graph.textOwners.push_back(owner);
  bool changesEndpoints = false;
  EdgeId growth = 0; // It wraps around if the graph shrinks, and so do the sums with it.
  for (const FileId source : files) {
    const File &now = part.file(source);
    const FileId id = idOf(now);
    File &file = graph.allFiles[id];
    std::tie(file.hasUnknownInclude, file.annotations, file.layout) =
        std::tie(now.hasUnknownInclude, now.annotations, now.layout);
    Replacement &replaced = replacements.emplace_back(
        Replacement{graph.firstOut[id], graph.firstOut[id + 1], graph.firstOut[id] + growth});
    for (const EdgeId old : llvm::seq(replaced.oldStart, replaced.oldEnd))
      changesEndpoints |= graph.hops[old].endpoint != graph.hops[old].to;
    for (const EdgeId added : part.edgesFrom(source)) {
      newIds[added] = replaced.newEnd();
      Edge &edge = replaced.edges.emplace_back(part.edge(added));
      changesEndpoints |= edge.endpoint != edge.to;
      edge.from = id;
      edge.endpoint = edge.to = idOf(part.file(edge.to));
    }
    growth = replaced.newEnd() - replaced.oldEnd;
  }
  if (replacements.empty())
    return newIds;

  makeRoom(graph.allEdges);
  makeRoom(graph.hops);
  graph.explicitCount += growth;
  for (const Replacement &replaced : replacements) {
    for (const auto [index, edge] : llvm::enumerate(replaced.edges)) {
      graph.allEdges[replaced.newStart + index] = edge;
      graph.hops[replaced.newStart + index] = edge.hop();
    }
  }
  if (changesEndpoints)
    graph.addEndpoints();
  graph.indexEdges();
  return newIds;
}

/// `NoId` for an edge that was replaced.
EdgeId GraphEditor::newIdOf(EdgeId old) const {
  const auto next = std::ranges::upper_bound(replacements, old, {}, &Replacement::oldStart);
  if (next == replacements.begin())
    return old;
  return old < next[-1].oldEnd ? NoId : old - next[-1].oldEnd + next[-1].newEnd();
}

void GraphEditor::replaceGroups(const Groups &groups) {
  const uint32_t oldCount = graph.groupStarts.size() - 1;
  const uint32_t count = std::max(oldCount, groups.empty() ? 0 : groups.rbegin()->first + 1);
  std::vector<uint32_t> starts{0};
  std::vector<EdgeId> edges;
  starts.reserve(count + 1);
  edges.reserve(graph.groupedEdges.size() + groups.size() * 16);
  auto replaced = groups.begin();
  for (uint32_t group = 0; group < count; ++group) {
    if (replaced != groups.end() && replaced->first == group)
      llvm::append_range(edges, replaced++->second);
    else if (group < oldCount)
      for (const uint32_t index : llvm::seq(graph.groupStarts[group], graph.groupStarts[group + 1]))
        if (const EdgeId id = newIdOf(graph.groupedEdges[index]); id != NoId)
          edges.push_back(id);
    starts.push_back(edges.size());
  }
  graph.groupStarts = std::move(starts);
  graph.groupedEdges = std::move(edges);
}

IncludeGraph GraphEditor::finish(const Groups &groups, std::vector<SharedIds> groupsOfUnits) {
  replaceGroups(groups);
  graph.allCommands.clear();
  for (auto [unit, taken] : llvm::zip_equal(graph.allUnits, groupsOfUnits)) {
    unit.edgeSet = graph.allCommands.size();
    graph.allCommands.push_back({unit.evidence, std::move(taken)});
  }
  graph.mergeCommands();
  return IncludeGraph(std::move(graph));
}

} // namespace layerlint
