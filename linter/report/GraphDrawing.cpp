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
    if (const auto found = findingsOn.find(edge); found != findingsOn.end())
      llvm::append_range(arrow.violations, found->second);
  }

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

} // namespace

Strings GraphDrawing::names() const {
  Strings all;
  for (const Node &node : nodes)
    all.push_back(node.name);
  return all;
}

GraphDrawing drawFiles(const IncludeGraph &graph, ArrayRef<Finding> findings) {
  GraphDrawing drawing;
  std::vector<uint32_t> nodeOf;
  for (const auto [id, file] : llvm::enumerate(graph.files())) {
    nodeOf.push_back(drawing.nodes.size());
    if (file.kind != FileKind::Outside || !graph.edgesInto(id).empty())
      drawing.nodes.push_back({file.name, file.kind});
  }
  ArrowCollector arrows(graph, findings);
  for (const EdgeId id : graph.edgeIds())
    arrows.add(nodeOf[graph.edge(id).from], nodeOf[graph.edge(id).to], id);
  drawing.arrows = arrows.take();
  return drawing;
}

GraphDrawing drawGroups(const IncludeGraph &graph, ArrayRef<Group> groups,
                        ArrayRef<Finding> findings) {
  GraphDrawing drawing{.isGrouped = true};
  for (const Group &group : groups)
    drawing.nodes.push_back({group.name});

  const GroupIndex index(graph, groups);
  ArrowCollector arrows(graph, findings);
  for (const EdgeId id : graph.edgeIds())
    if (graph.isProjectFile(graph.edge(id).from))
      for (const auto &[from, to] : index.dependenciesOf(graph.edge(id)))
        arrows.add(from, to, id);
  drawing.arrows = arrows.take();
  return drawing;
}

} // namespace layerlint::report
