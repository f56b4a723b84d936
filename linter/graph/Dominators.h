#pragma once

#include "graph/Components.h"

namespace layerlint {

/// A node dominates another if every path from the root to the other passes through it. This is the
/// algorithm of Cooper, Harvey and Kennedy, which needs only two passes for a graph with few
/// cycles. One object serves many graphs, and keeps its memory between them.
class DominatorTree {
public:
  void build(uint32_t nodeCount, ArrayRef<Arc> arcs, uint32_t root);

  /// The nodes that the root reaches. Each comes before its dominators, so the root is last.
  ArrayRef<uint32_t> nodes() const { return postorder; }
  /// The nearest dominator of one of `nodes`. That of the root is the root.
  uint32_t parentOf(uint32_t node) const { return postorder[parents[numbers[node]]]; }

private:
  void numberNodes(uint32_t nodeCount, ArrayRef<Arc> arcs, uint32_t root);

  /// Linked lists of the arcs that leave each node, and of those that enter it.
  std::vector<uint32_t> firstOut, nextOut, firstIn, nextIn;
  std::vector<uint32_t> stack, postorder;
  /// Each node's index in `postorder`, and by that index, the index of its parent.
  std::vector<uint32_t> numbers, parents;
};

} // namespace layerlint
