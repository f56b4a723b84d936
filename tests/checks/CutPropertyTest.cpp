// Checks that the cut of `why` is minimal, by trying every smaller set of lines.
#include "graph/Cuts.h"
#include "graph/GraphBuilder.h"
#include "tests/checks/RandomGraph.h"

#include <gtest/gtest.h>

#include <bit>

namespace layerlint::test {
namespace {

/// Each route from a/ to its first file of b/, as one bit for each line that can be removed.
std::vector<uint32_t> routesAsMasks(const IncludeGraph &graph, ArrayRef<FileId> starts,
                                    const std::function<bool(EdgeId)> &enters) {
  std::vector<uint32_t> masks;
  auto bitOf = [&](EdgeId edge) {
    return graph.isProjectFile(graph.edge(edge).from) ? 1U << edge : 0;
  };
  for (const FileId start : starts)
    forEachRoute(graph, start, std::not_fn(enters), [&](const Route &route, FileId end) {
      uint32_t mask = 0;
      for (const EdgeId edge : route)
        mask |= bitOf(edge);
      for (const EdgeId last : graph.edgesFrom(end))
        if (enters(last))
          masks.push_back(mask | bitOf(last));
    });
  return masks;
}

/// Whether some `size` lines meet every route: one of them must lie on the first that is left.
bool canCutWith(size_t size, ArrayRef<uint32_t> routes, uint32_t chosen = 0) {
  const auto *left = llvm::find_if(routes, [&](uint32_t route) { return (route & chosen) == 0; });
  if (left == routes.end())
    return true;
  for (uint32_t rest = size > 0 ? *left : 0; rest != 0; rest &= rest - 1)
    if (canCutWith(size - 1, routes, chosen | (1U << std::countr_zero(rest))))
      return true;
  return false;
}

TEST(CutProperty, CutsEveryRouteAndNothingSmallerDoes) {
  size_t largest = 0;
  for (unsigned seed = 0; seed < 1500; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    std::mt19937 random(seed);
    const IncludeGraph graph = randomGraph(random);
    std::vector<FileId> starts;
    llvm::copy_if(graph.fileIds(), std::back_inserter(starts),
                  [&](FileId file) { return folderLetter(graph, file) == 'a'; });
    auto enters = [&](EdgeId edge) { return folderLetter(graph, graph.edge(edge).to) == 'b'; };

    const std::vector<CutLine> cut = minimumCut(graph, starts, [](EdgeId) { return true; }, enters);
    uint32_t chosen = 0;
    for (const CutLine &line : cut) {
      chosen |= 1U << line.edge;
      ASSERT_TRUE(llvm::is_contained(line.route, line.edge));
      ASSERT_TRUE(isConnected(graph, line.route) && enters(line.route.back()));
      ASSERT_TRUE(llvm::is_contained(starts, graph.edge(line.route.front()).from));
    }
    const std::vector<uint32_t> routes = routesAsMasks(graph, starts, enters);
    ASSERT_TRUE(canCutWith(0, routes, chosen));
    ASSERT_TRUE(cut.empty() || !canCutWith(cut.size() - 1, routes));
    largest = std::max(largest, cut.size());
  }
  EXPECT_GE(largest, 4U);
}

TEST(CutProperty, ALineWithTwoTargetsIsCutOnce) {
  GraphBuilder builder;
  for (const char *name : {"a.cpp", "linux/port.h", "windows/port.h"})
    builder.addFile({.name = name});
  builder.addEdge({.from = 0, .to = 1, .line = 3});
  builder.addEdge({.from = 0, .to = 2, .line = 3});
  auto always = [](EdgeId) { return true; };
  EXPECT_EQ(minimumCut(builder.finish(), {0}, always, always).size(), 1U);
}

} // namespace
} // namespace layerlint::test
