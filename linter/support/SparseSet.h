#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace layerlint {

/// A set of small integers that can be cleared in constant time. It suits a graph search that runs
/// many times and visits few nodes each time.
class SparseSet {
public:
  void clear() { ++round; }
  bool contains(uint32_t id) const { return id < rounds.size() && rounds[id] == round; }

  /// Returns whether `id` is new.
  bool insert(uint32_t id) {
    if (id >= rounds.size())
      rounds.resize(std::max<size_t>(size_t{id} + 1, rounds.size() * 2));
    if (rounds[id] == round)
      return false;
    rounds[id] = round;
    return true;
  }

private:
  std::vector<uint32_t> rounds;
  uint32_t round = 1;
};

} // namespace layerlint
