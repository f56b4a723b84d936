#include "graph/Components.h"

#include <algorithm>
#include <numeric>

namespace layerlint {

Adjacency::Adjacency(uint32_t nodeCount, uint32_t listCount,
                     llvm::function_ref<ArrayRef<uint32_t>(uint32_t)> list)
    : first(nodeCount + 2) {
  for (uint32_t index = 0; index < listCount; ++index)
    for (const uint32_t node : list(index))
      ++first[node + 2];
  std::partial_sum(first.begin(), first.end(), first.begin());
  order.resize(first.back());
  for (uint32_t index = 0; index < listCount; ++index)
    for (const uint32_t node : list(index))
      order[first[node + 1]++] = index;
}

// Tarjan's algorithm, with an explicit stack since include chains can be arbitrarily long.
std::vector<uint32_t> stronglyConnectedSets(uint32_t nodeCount, ArrayRef<Arc> arcs) {
  const Adjacency leaving(nodeCount, arcs);
  std::vector<uint32_t> setOf(nodeCount, NoId), visit(nodeCount, NoId), lowest(nodeCount), open;
  struct Frame {
    uint32_t node;
    ArrayRef<uint32_t> arcsLeft;
  };
  std::vector<Frame> stack;
  uint32_t visits = 0, sets = 0;
  auto enter = [&](uint32_t node) {
    visit[node] = lowest[node] = visits++;
    open.push_back(node);
    stack.push_back({node, leaving[node]});
  };

  for (uint32_t start = 0; start < nodeCount; ++start) {
    if (visit[start] == NoId)
      enter(start);
    while (!stack.empty()) {
      Frame &frame = stack.back();
      const uint32_t node = frame.node;
      if (!frame.arcsLeft.empty()) {
        const uint32_t next = arcs[frame.arcsLeft.front()].to;
        frame.arcsLeft = frame.arcsLeft.drop_front();
        if (visit[next] == NoId)
          enter(next);
        else if (setOf[next] == NoId)
          lowest[node] = std::min(lowest[node], visit[next]);
        continue;
      }
      stack.pop_back();
      if (!stack.empty())
        lowest[stack.back().node] = std::min(lowest[stack.back().node], lowest[node]);
      if (lowest[node] != visit[node])
        continue;
      for (; setOf[node] == NoId; open.pop_back())
        setOf[open.back()] = sets;
      ++sets;
    }
  }
  return setOf;
}

} // namespace layerlint
