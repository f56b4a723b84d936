// Adjacency lists and strongly connected components, for graphs of any kind of node.
#pragma once

#include "support/Basics.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {

template <class T>
void sortAndDeduplicate(std::vector<T> &items) {
  if (!llvm::is_sorted(items))
    llvm::sort(items);
  items.erase(llvm::unique(items), items.end());
}

/// An arc of a graph whose nodes are numbered from 0.
struct Arc {
  uint32_t from;
  uint32_t to;
};

/// Adjacency lists: for each node, the indices of the arcs that leave it, in ascending order.
class Adjacency {
public:
  Adjacency(uint32_t nodeCount, ArrayRef<Arc> arcs)
      : Adjacency(nodeCount, arcs.size(), [&](uint32_t arc) { return ArrayRef(arcs[arc].from); }) {}
  /// Inverts any lists of nodes: each node gets the indices of the lists that have it.
  Adjacency(uint32_t nodeCount, uint32_t listCount,
            llvm::function_ref<ArrayRef<uint32_t>(uint32_t)> list);

  ArrayRef<uint32_t> operator[](uint32_t node) const {
    return ArrayRef(order).slice(first[node], first[node + 1] - first[node]);
  }

private:
  std::vector<uint32_t> first, order;
};

/// Returns the number of each node's strongly connected component. No arc leads to a higher number,
/// and an arc lies on a cycle exactly when both of its ends have the same number.
std::vector<uint32_t> stronglyConnectedSets(uint32_t nodeCount, ArrayRef<Arc> arcs);

} // namespace layerlint
