#include "drift/compare/MapIndex.h"

#include <algorithm>

namespace layerlint {

MapIndex::MapIndex(const DoxygenRun &run, const ExpectedEdges &expected)
    : run(run), expected(expected), nodes(run.files.size()), maxDistances(nodes),
      firstDepths(nodes), scratch(nodes) {}

void MapIndex::load(const ResolvedMap &map, Direction readAs) {
  current = &map;
  direction = readAs;
  nodes.clear();
  hasAnonymous = isMeasured = false;
  for (const auto &[node, file] : llvm::enumerate(map.files)) {
    if (file == NoId)
      continue;
    nodes.insert(file, uint32_t(node));
    hasAnonymous = hasAnonymous || run.files[file].isAnonymous();
  }
}

void MapIndex::search(DocFileId start, SparseFileMap &distances,
                      llvm::function_ref<bool(const ExpectedEdge &)> follows) const {
  if (!distances.insert(start, 0))
    return;
  SmallVector<DocFileId, 64> queue{start};
  for (size_t next = 0; next < queue.size(); ++next) {
    const DocFileId file = queue[next];
    for (const ExpectedEdge *edge : expected.from(file, direction)) {
      const DocFileId far = edge->farEnd(direction);
      const bool mayBeInGraph = contains(far) || run.files[far].status != DocStatus::Documented;
      if (mayBeInGraph && !distances.contains(far) && follows(*edge)) {
        distances.insert(far, distances[file] + 1);
        queue.push_back(far);
      }
    }
  }
}

/// Whether the map may have lost nodes, without marking the place, to DOT_GRAPH_MAX_NODES or
/// MAX_DOT_GRAPH_DEPTH. A map that omits unlinked nodes does not show how many nodes it had.
bool MapIndex::mayBeTruncated() const {
  return current->form < MapForm::MarkedArrows &&
         (!run.limits || current->omitsUnlinked || run.limits->maxDepth > 0 ||
          current->nodes.size() >= run.limits->maxNodes);
}

bool MapIndex::showsAllNeighbours() const {
  const DocFileId subject = current->subjectFile();
  const size_t unlinked = direction == Direction::Includes ? expected.unlinkedCount(subject) : 0;
  return !current->omitsUnlinked || expected.from(subject, direction).size() + unlinked <
                                        run.limits.value_or(GraphLimits()).maxNodes;
}

void MapIndex::measureDistances() {
  maxDistances.clear();
  search(current->subjectFile(), maxDistances, [](const ExpectedEdge &edge) {
    return edge.certainty == Certainty::Required && !edge.isUndocumented;
  });
  scratch.clear();
  search(current->subjectFile(), scratch,
         [](const ExpectedEdge &edge) { return !edge.isUndocumented; });
  furthestDistance = 0;
  for (const DocFileId file : current->files)
    if (file != NoId && scratch.contains(file))
      furthestDistance = std::max(furthestDistance, scratch[file]);
}

/// MAX_DOT_GRAPH_DEPTH does not apply to a file's true distance. Doxygen walks depth first, and
/// when it finds a shorter path to a file, it does not update the depths of what that file
/// includes.
void MapIndex::measureDoxygenDepths() {
  firstDepths.clear();
  firstDepths.insert(current->subjectFile(), 0);
  std::vector<uint32_t> depthOfNode(current->files.size(), NoId);
  depthOfNode.front() = 0;
  SmallVector<ArrayRef<ExpectedEdge *>> stack{expected.from(current->subjectFile(), direction)};
  while (!stack.empty()) {
    if (stack.back().empty()) {
      stack.pop_back();
      continue;
    }
    const ExpectedEdge &edge = *stack.back().front();
    stack.back() = stack.back().drop_front();
    const DocFileId far = edge.farEnd(direction);
    if (edge.isUndocumented || (edge.certainty != Certainty::Required && !contains(far)))
      continue;
    const auto depth = uint32_t(stack.size());
    if (contains(far))
      depthOfNode[nodeOf(far)] = std::min(depthOfNode[nodeOf(far)], depth);
    if (firstDepths.insert(far, depth))
      stack.push_back(expected.from(far, direction));
  }
  std::erase(depthOfNode, NoId);
  greatestDepth = std::ranges::max(depthOfNode);
}

bool MapIndex::survivesTruncation(const ExpectedEdge &edge) {
  assert(current && "a map must be loaded");
  const DocFileId near = edge.nearEnd(direction);
  if (near == current->subjectFile())
    return showsAllNeighbours();
  if (!mayBeTruncated())
    return true;
  if (edge.isDrawn && !edge.isUndocumented)
    return false;
  if (!std::exchange(isMeasured, true)) {
    measureDistances();
    measureDoxygenDepths();
  }
  // DOT_GRAPH_MAX_NODES cuts breadth first, so a file survives if some node shown is further away.
  const bool survivesNodeLimit =
      maxDistances.contains(near) && maxDistances[near] + 1 < furthestDistance;
  const bool survivesDepthLimit = edge.isUndocumented ||
                                  (run.limits && run.limits->maxDepth == 0) ||
                                  firstDepths[near] < greatestDepth;
  return survivesNodeLimit && survivesDepthLimit;
}

} // namespace layerlint
