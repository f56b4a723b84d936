#include "graph/Dominators.h"

namespace layerlint {

void DominatorTree::numberNodes(uint32_t nodeCount, ArrayRef<Arc> arcs, uint32_t root) {
  firstOut.assign(nodeCount, NoId);
  firstIn.assign(nodeCount, NoId);
  nextOut.resize(arcs.size());
  nextIn.resize(arcs.size());
  for (uint32_t index = 0; index < arcs.size(); ++index) {
    nextOut[index] = std::exchange(firstOut[arcs[index].from], index);
    nextIn[index] = std::exchange(firstIn[arcs[index].to], index);
  }

  postorder.clear();
  numbers.assign(nodeCount, NoId);
  numbers[root] = 0;
  for (stack = {root}; !stack.empty();) {
    const uint32_t node = stack.back(), arc = firstOut[node];
    if (arc == NoId) {
      numbers[node] = postorder.size();
      postorder.push_back(node);
      stack.pop_back();
      continue;
    }
    firstOut[node] = nextOut[arc];
    if (const uint32_t next = arcs[arc].to; numbers[next] == NoId) {
      numbers[next] = 0; // Any value but NoId marks the node as seen.
      stack.push_back(next);
    }
  }
}

void DominatorTree::build(uint32_t nodeCount, ArrayRef<Arc> arcs, uint32_t root) {
  numberNodes(nodeCount, arcs, root);
  parents.assign(postorder.size(), NoId);
  parents.back() = postorder.size() - 1;
  auto commonDominator = [&](uint32_t a, uint32_t b) {
    while (a != b) {
      uint32_t &lower = a < b ? a : b;
      lower = parents[lower];
    }
    return a;
  };
  // Without an arc that closes a cycle, the first pass has seen every node's predecessors.
  for (bool needsPass = true; needsPass;) {
    bool isChanged = false, hasCycle = false;
    for (uint32_t number = postorder.size() - 1; number-- > 0;) {
      uint32_t parent = NoId;
      for (uint32_t arc = firstIn[postorder[number]]; arc != NoId; arc = nextIn[arc]) {
        const uint32_t from = numbers[arcs[arc].from];
        hasCycle = hasCycle || from <= number;
        if (from != NoId && parents[from] != NoId)
          parent = parent == NoId ? from : commonDominator(parent, from);
      }
      isChanged = std::exchange(parents[number], parent) != parent || isChanged;
    }
    needsPass = isChanged && hasCycle;
  }
}

} // namespace layerlint
