#pragma once

#include "support/Basics.h"

namespace layerlint {

/// An arc of a graph whose nodes are numbered from 0.
struct Arc {
  uint32_t from;
  uint32_t to;
};

/// The arcs that leave each node, as indices into the arc list, in its order.
class Adjacency {
public:
  Adjacency(uint32_t nodeCount, ArrayRef<Arc> arcs);

  ArrayRef<uint32_t> operator[](uint32_t node) const {
    return ArrayRef(order).slice(first[node], first[node + 1] - first[node]);
  }

private:
  std::vector<uint32_t> first, order;
};

/// Numbers the strongly connected sets, so that no arc leads to a higher number. An arc lies on a
/// cycle exactly when both of its ends have one number.
std::vector<uint32_t> stronglyConnectedSets(uint32_t nodeCount, ArrayRef<Arc> arcs);

} // namespace layerlint
