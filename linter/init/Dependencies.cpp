#include "init/Dependencies.h"

#include "graph/Components.h"

#include <llvm/ADT/StringMap.h>

#include <algorithm>
#include <numeric>

namespace layerlint {
namespace {

/// `[a][b]` is the number of lines in folder `a` that include a file of `b`.
using LineCounts = std::vector<std::vector<int64_t>>;

LineCounts countLinesBetween(ArrayRef<Finding> crossings, ArrayRef<MainFolder> folders) {
  llvm::StringMap<uint32_t> folderOfFile;
  for (const auto [index, folder] : llvm::enumerate(folders))
    for (const StringRef file : folder.files)
      folderOfFile[file] = index;
  LineCounts lines(folders.size(), std::vector<int64_t>(folders.size()));
  for (const Finding &line : crossings) {
    const auto from = folderOfFile.find(line.file),
               to = folderOfFile.find(line.target.value_or(""));
    if (from != folderOfFile.end() && to != folderOfFile.end() && from->second != to->second)
      ++lines[from->second][to->second];
  }
  return lines;
}

/// Moves the folder at `start` to where the fewest lines point upwards. Returns whether it moved.
bool moveToBestPosition(std::vector<uint32_t> &order, size_t start, const LineCounts &lines) {
  const uint32_t folder = order[start];
  order.erase(order.begin() + start);
  // For each position, how many more lines point upwards than with the folder at the top.
  std::vector<int64_t> costs{0};
  for (const uint32_t above : order)
    costs.push_back(costs.back() + lines[folder][above] - lines[above][folder]);
  const auto cheapest = std::ranges::min_element(costs);
  const size_t position = *cheapest < costs[start] ? cheapest - costs.begin() : start;
  order.insert(order.begin() + position, folder);
  return position != start;
}

/// Orders the folders so that few lines point upwards. The best order is NP-hard to find. In this
/// one, lines point upwards only inside a cycle, and moving any one folder would not remove more.
std::vector<uint32_t> orderTopFirst(const LineCounts &lines) {
  std::vector<Arc> arcs;
  std::vector<int64_t> balance(lines.size());
  for (uint32_t from = 0; from < lines.size(); ++from) {
    for (uint32_t to = 0; to < lines.size(); ++to) {
      balance[from] += lines[from][to] - lines[to][from];
      if (lines[from][to] > 0)
        arcs.push_back({from, to});
    }
  }
  const std::vector<uint32_t> sets = stronglyConnectedSets(lines.size(), arcs);
  std::vector<uint32_t> order(lines.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](uint32_t folder) {
    return std::pair(sets[folder], balance[folder]);
  });
  for (bool hasMoved = true; std::exchange(hasMoved, false);)
    for (size_t start = 0; start < order.size(); ++start)
      hasMoved = moveToBestPosition(order, start, lines) || hasMoved;
  // Folders that include no other go to the bottom, where all the rest may start to use them. Those
  // that are in use already come last.
  std::ranges::stable_sort(order, {}, [&](uint32_t folder) {
    const bool includesAny = llvm::any_of(lines[folder], [](int64_t count) { return count > 0; });
    return std::pair(!includesAny, !includesAny && balance[folder] < 0);
  });
  return order;
}

/// Whether the lines from a folder to one above it look like an accident and not like the design:
/// they are few, and at most half as many as those that lead back.
bool isStray(int64_t upwards, int64_t downwards) {
  return upwards <= MostStrayLines && (downwards == 0 || 2 * upwards <= downwards);
}

} // namespace

std::vector<AllowedGroups> findDependencies(ArrayRef<Finding> crossings,
                                            ArrayRef<MainFolder> folders) {
  const LineCounts lines = countLinesBetween(crossings, folders);
  const std::vector<uint32_t> order = orderTopFirst(lines);
  std::vector<AllowedGroups> dependencies;
  for (const auto [position, from] : llvm::enumerate(order)) {
    AllowedGroups &entry = dependencies.emplace_back(AllowedGroups{folders[from].group.name});
    for (const auto [targetPosition, to] : llvm::enumerate(order))
      if (lines[from][to] > 0 &&
          (targetPosition > position || !isStray(lines[from][to], lines[to][from])))
        entry.allowed.push_back(folders[to].group.name);
  }
  return dependencies;
}

} // namespace layerlint
