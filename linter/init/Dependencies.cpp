#include "init/Dependencies.h"

#include "graph/Components.h"

#include <algorithm>
#include <numeric>

namespace layerlint {
namespace {

/// `[a][b]` is the number of lines in folder `a` that include a file of `b`.
using LineCounts = std::vector<std::vector<int64_t>>;

LineCounts countLinesBetween(const IncludeGraph &graph, ArrayRef<MainFolder> folders) {
  std::vector<uint32_t> folderOfFile(graph.files().size(), NoId);
  for (const auto [index, folder] : llvm::enumerate(folders))
    for (const FileId file : folder.files)
      folderOfFile[file] = index;
  LineCounts lines(folders.size(), std::vector<int64_t>(folders.size()));
  for (const Edge &edge : graph.edges()) {
    const uint32_t from = folderOfFile[edge.from], to = folderOfFile[edge.to];
    if (from != NoId && to != NoId && from != to)
      ++lines[from][to];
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
  return order;
}

/// Whether the lines from a folder to one above it look like an accident and not like the design:
/// they are few, and at most half as many as those that lead back.
bool isStray(int64_t upwards, int64_t downwards) {
  constexpr int64_t MostStrayLines = 3;
  return upwards <= MostStrayLines && (downwards == 0 || 2 * upwards <= downwards);
}

} // namespace

std::vector<AllowedGroups> findDependencies(const IncludeGraph &graph,
                                            ArrayRef<MainFolder> folders) {
  const LineCounts lines = countLinesBetween(graph, folders);
  const std::vector<uint32_t> order = orderTopFirst(lines);
  std::vector<AllowedGroups> dependencies;
  for (const auto [position, from] : llvm::enumerate(order)) {
    AllowedGroups &entry = dependencies.emplace_back(AllowedGroups{folders[from].group.name});
    for (const auto [targetPosition, to] : llvm::enumerate(order))
      if (lines[from][to] > 0 &&
          (targetPosition > position || !isStray(lines[from][to], lines[to][from])))
        entry.allowed.push_back(folders[to].group.name);
    std::ranges::sort(entry.allowed);
  }
  return dependencies;
}

} // namespace layerlint
