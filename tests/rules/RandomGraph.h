// Small random graphs, and their routes found by plain enumeration.
#pragma once

#include "checks/Runner.h"

#include <functional>
#include <random>

namespace layerlint::test {

/// Up to nine files in a/, b/ and m/, and in x/, which is excluded. Its commands take random
/// subsets of the edges, so routes often exist only in their union.
IncludeGraph randomGraph(std::mt19937 &random);

/// The findings of the one optional rule with this body.
std::vector<Finding> findingsOf(const IncludeGraph &graph, const std::string &body);

/// Calls `visit` for each route from `start` that repeats no file, the empty one too.
void forEachRoute(const IncludeGraph &graph, FileId start,
                  const std::function<bool(EdgeId)> &mayTake,
                  const std::function<void(const Route &, FileId end)> &visit);

/// As `Source::rank`, straight from the definitions.
using Rank = std::tuple<Evidence, bool, size_t>;
Rank rankOf(const IncludeGraph &graph, const Route &route);

bool isConnected(const IncludeGraph &graph, const Route &route);

inline char folderLetter(const IncludeGraph &graph, FileId file) {
  return graph.file(file).name[0];
}

} // namespace layerlint::test
