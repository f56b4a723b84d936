// Small random graphs, and their routes found by plain enumeration.
#pragma once

#include "checks/Runner.h"

#include <functional>
#include <random>

namespace layerlint::test {

/// Makes a graph of up to nine files in a/, b/, m/ and the excluded folder x/. Its commands take
/// random subsets of the edges, so routes often exist only in their union.
IncludeGraph randomGraph(std::mt19937 &random);

/// Runs one rule on the graph. `body` is its YAML, such as "acyclic: a/".
std::vector<Finding> findingsOf(const IncludeGraph &graph, const std::string &body);

/// Calls `visit` for each route from `start` that repeats no file, the empty one too.
void forEachRoute(const IncludeGraph &graph, FileId start,
                  const std::function<bool(EdgeId)> &mayTake,
                  const std::function<void(const Route &, FileId end)> &visit);

/// The same ranking as `Origin::rank`, but computed straight from the definitions.
using Rank = std::tuple<Evidence, bool, size_t>;
Rank rankOf(const IncludeGraph &graph, const Route &route);

bool isConnected(const IncludeGraph &graph, const Route &route);

inline char folderLetter(const IncludeGraph &graph, FileId file) {
  return graph.file(file).name[0];
}

} // namespace layerlint::test
