#include "report/GraphDrawing.h"

#include "graph/GroupIndex.h"
#include "report/RunSummary.h"

#include <llvm/ADT/DenseMap.h>

#include <map>

namespace layerlint::report {
namespace {

/// Merges the `#include` lines that join the same two nodes into one arrow.
class ArrowCollector {
public:
  ArrowCollector(const IncludeGraph &graph, ArrayRef<Finding> findings) : graph(graph) {
    for (const auto &[index, finding] : llvm::enumerate(findings))
      if (finding.edge != NoId && !finding.isAboutSuppression())
        findingsOn[finding.edge].push_back(index);
  }

  void add(uint32_t from, uint32_t to, EdgeId edge) {
    GraphDrawing::Arrow &arrow =
        arrows.try_emplace({from, to}, GraphDrawing::Arrow{from, to}).first->second;
    ++arrow.lines;
    arrow.evidence = std::min(arrow.evidence, graph.edge(edge).evidence);
    if (const auto found = findingsOn.find(edge); found != findingsOn.end()) {
      llvm::append_range(arrow.violations, found->second);
      ++arrow.violatingLines;
    }
  }

  bool hasFinding(EdgeId edge) const { return findingsOn.contains(edge); }

  std::vector<GraphDrawing::Arrow> take() {
    std::vector<GraphDrawing::Arrow> sorted;
    sorted.reserve(arrows.size());
    for (auto &entry : arrows)
      sorted.push_back(std::move(entry.second));
    return sorted;
  }

private:
  const IncludeGraph &graph;
  llvm::DenseMap<EdgeId, SmallVector<size_t, 1>> findingsOn;
  std::map<std::pair<uint32_t, uint32_t>, GraphDrawing::Arrow> arrows;
};

/// Removes the nodes that have no arrow, except for those in `kept`.
void dropLoneNodes(GraphDrawing &drawing, llvm::BitVector kept) {
  for (const GraphDrawing::Arrow &arrow : drawing.arrows)
    kept.set(arrow.from).set(arrow.to);
  std::vector<uint32_t> numbers(drawing.nodes.size());
  std::vector<GraphDrawing::Node> nodes;
  for (const unsigned node : kept.set_bits()) {
    numbers[node] = nodes.size();
    nodes.push_back(std::move(drawing.nodes[node]));
  }
  drawing.nodes = std::move(nodes);
  for (GraphDrawing::Arrow &arrow : drawing.arrows) {
    arrow.from = numbers[arrow.from];
    arrow.to = numbers[arrow.to];
  }
}

} // namespace

Strings GraphDrawing::names() const {
  Strings all;
  for (const Node &node : nodes)
    all.push_back(node.name);
  return all;
}

GraphDrawing drawFiles(const IncludeGraph &graph, ArrayRef<Finding> findings,
                       const llvm::BitVector *part) {
  GraphDrawing drawing;
  llvm::BitVector kept;
  for (const auto [id, file] : llvm::enumerate(graph.files())) {
    drawing.nodes.push_back({file.name, file.kind});
    kept.push_back(file.kind != FileKind::Outside && (part == nullptr || part->test(id)));
  }
  ArrowCollector arrows(graph, findings);
  for (const EdgeId id : graph.edgeIds()) {
    const Edge &line = graph.edge(id);
    const bool isClutter = part != nullptr && graph.file(line.to).kind == FileKind::Outside &&
                           !part->test(line.endpoint) && !arrows.hasFinding(id);
    if (touches(line, part) && !isClutter)
      arrows.add(line.from, line.to, id);
  }
  drawing.arrows = arrows.take();
  dropLoneNodes(drawing, std::move(kept));
  return drawing;
}

GraphDrawing drawGroups(const IncludeGraph &graph, ArrayRef<Group> groups,
                        ArrayRef<Finding> findings, const llvm::BitVector *part) {
  GraphDrawing drawing{.isGrouped = true};
  llvm::BitVector kept;
  for (const Group &group : groups) {
    drawing.nodes.push_back({group.name});
    kept.push_back(part == nullptr || part->anyCommon(group.members));
  }

  const GroupIndex index(graph, groups);
  ArrowCollector arrows(graph, findings);
  for (const EdgeId id : graph.edgeIds())
    if (graph.isProjectFile(graph.edge(id).from) && touches(graph.edge(id), part))
      for (const auto &[from, to] : index.dependenciesOf(graph.edge(id)))
        arrows.add(from, to, id);
  drawing.arrows = arrows.take();
  dropLoneNodes(drawing, std::move(kept));
  return drawing;
}

} // namespace layerlint::report
