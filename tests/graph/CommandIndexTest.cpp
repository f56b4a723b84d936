#include "graph/CommandIndex.h"

#include "graph/GraphBuilder.h"

#include <gtest/gtest.h>

#include <random>

namespace layerlint::test {
namespace {

constexpr unsigned FileCount = 8, GroupCount = 12;

/// Edge groups overlap, and the last two units are inferred.
IncludeGraph graphWithSharedGroups(std::mt19937 &random) {
  GraphBuilder builder;
  for (unsigned file = 0; file < FileCount; ++file)
    builder.addFile({.name = std::to_string(file)});
  std::vector<std::vector<EdgeId>> groups(GroupCount);
  for (unsigned line = 1; line <= 20; ++line) {
    const EdgeId edge = builder.addEdge({.from = FileId(random() % FileCount),
                                         .to = FileId(random() % FileCount),
                                         .line = line,
                                         .evidence = Evidence::Inactive});
    groups[random() % GroupCount].push_back(edge);
    groups[random() % GroupCount].push_back(edge);
  }
  for (const std::vector<EdgeId> &group : groups)
    builder.addEdgeGroup(group);
  for (FileId source = 0; source < 5; ++source) {
    const Evidence evidence = source < 3 ? Evidence::Active : Evidence::Inferred;
    std::vector<uint32_t> taken(4);
    for (uint32_t &group : taken) {
      group = random() % GroupCount;
      for (const EdgeId edge : groups[group])
        builder.edge(edge).evidence = std::min(builder.edge(edge).evidence, evidence);
    }
    builder.addUnit({.source = source, .evidence = evidence}, taken);
  }
  return builder.finish();
}

std::vector<CommandId> commandsTakingAll(const IncludeGraph &graph, const Route &route) {
  std::vector<CommandId> found;
  for (const auto [id, command] : llvm::enumerate(graph.commands())) {
    const std::vector<EdgeId> taken = graph.edgesOf(command);
    if (llvm::all_of(route, [&](EdgeId edge) { return llvm::is_contained(taken, edge); }))
      found.push_back(id);
  }
  return found;
}

TEST(CommandIndexTest, AnswersAlikeBeforeAndAfterItBuildsTheIndex) {
  for (unsigned seed = 0; seed < 50; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const IncludeGraph graph = graphWithSharedGroups(random);
    CommandIndex busy(graph);
    for (const EdgeId first : graph.edgeIds()) {
      EXPECT_EQ(CommandIndex(graph).commandsTaking(first).vec(), commandsTakingAll(graph, {first}));
      EXPECT_EQ(busy.commandsTaking(first).vec(), commandsTakingAll(graph, {first}));
      for (const EdgeId second : graph.edgesFrom(graph.edge(first).to)) {
        const std::vector<CommandId> all = commandsTakingAll(graph, {first, second});
        const Evidence best = all.empty() ? Evidence::Inactive : graph.commands()[all[0]].evidence;
        EXPECT_EQ(CommandIndex(graph).evidenceOf({first, second}), best);
        EXPECT_EQ(busy.evidenceOf({first, second}), best);
      }
    }
  }
}

} // namespace
} // namespace layerlint::test
