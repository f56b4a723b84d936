// The cut of `acyclic`: the solver against brute force, and what users see of it.
#include "graph/Components.h"
#include "graph/Cuts.h"
#include "tests/support/Project.h"

#include <llvm/ADT/STLExtras.h>

#include <random>

namespace layerlint::test {
namespace {

std::vector<WeightedArc> randomArcs(std::mt19937 &random, uint32_t nodeCount, size_t arcCount) {
  std::vector<WeightedArc> arcs(arcCount);
  for (WeightedArc &arc : arcs)
    arc = {uint32_t(random() % nodeCount), uint32_t(random() % nodeCount),
           random() % 8 == 0 ? WeightedArc::Fixed : uint32_t(1 + random() % 3)};
  return arcs;
}

/// Whether, without the arcs in `isCut`, no arc that could be cut is on a cycle.
bool breaksEveryCycle(uint32_t nodeCount, ArrayRef<WeightedArc> arcs,
                      const std::vector<bool> &isCut) {
  std::vector<Arc> kept, removable;
  for (const auto [index, arc] : llvm::enumerate(arcs)) {
    if (!isCut[index])
      kept.push_back({arc.from, arc.to});
    if (!isCut[index] && arc.weight != WeightedArc::Fixed)
      removable.push_back({arc.from, arc.to});
  }
  const std::vector<uint32_t> groups = stronglyConnectedSets(nodeCount, kept);
  return llvm::none_of(removable, [&](Arc arc) { return groups[arc.from] == groups[arc.to]; });
}

uint64_t weightOfCut(ArrayRef<WeightedArc> arcs, const std::vector<bool> &isCut) {
  uint64_t total = 0;
  for (const auto [index, arc] : llvm::enumerate(arcs))
    total += isCut[index] ? arc.weight : 0;
  return total;
}

TEST(CycleCut, IsTheCheapestAndKnowsItsTies) {
  constexpr uint32_t NodeCount = 4, ArcCount = 7;
  for (unsigned seed = 0; seed < 100; ++seed) {
    std::mt19937 random(seed);
    const std::vector<WeightedArc> arcs = randomArcs(random, NodeCount, ArcCount);
    // For each weight, the arcs that some cut of that weight has.
    std::map<uint64_t, unsigned> arcsByWeight;
    for (unsigned subset = 0; subset < 1U << ArcCount; ++subset) {
      std::vector<bool> isCut(ArcCount);
      for (unsigned arc = 0; arc < ArcCount; ++arc)
        isCut[arc] = (subset >> arc & 1) != 0;
      if (breaksEveryCycle(NodeCount, arcs, isCut))
        arcsByWeight[weightOfCut(arcs, isCut)] |= subset;
    }
    const auto [leastWeight, inACheapestCut] = *arcsByWeight.begin();

    const FeedbackArcSet cut = minimumFeedbackArcSet(NodeCount, arcs);
    ASSERT_TRUE(cut.isExact && breaksEveryCycle(NodeCount, arcs, cut.isCut)) << seed;
    ASSERT_EQ(weightOfCut(arcs, cut.isCut), leastWeight) << seed;
    for (unsigned arc = 0; arc < ArcCount; ++arc)
      ASSERT_EQ(cut.isCut[arc] || cut.isTied[arc], (inACheapestCut >> arc & 1) != 0) << seed;
  }
}

TEST(CycleCut, TheHeuristicBreaksEveryCycleWithNoNeedlessArc) {
  constexpr uint32_t NodeCount = 40;
  for (unsigned seed = 0; seed < 30; ++seed) {
    std::mt19937 random(seed);
    const std::vector<WeightedArc> arcs = randomArcs(random, NodeCount, 120);
    FeedbackArcSet cut = minimumFeedbackArcSet(NodeCount, arcs);
    ASSERT_FALSE(cut.isExact);
    ASSERT_TRUE(breaksEveryCycle(NodeCount, arcs, cut.isCut)) << seed;
    for (size_t arc = 0; arc < arcs.size(); ++arc) {
      std::vector<bool> smaller = cut.isCut;
      smaller[arc] = false;
      ASSERT_EQ(breaksEveryCycle(NodeCount, arcs, smaller), !cut.isCut[arc]) << seed;
    }
  }
}

TEST(CycleCut, TextLeadsWithTheCutAndTheCounts) {
  const Project project;
  project.write({{"z/a/a.h", includes({"z/b/b.h"})},
                 {"z/a/a.cpp", includes({"z/b/b.h"})},
                 {"z/b/b.h", ""},
                 {"z/b/back.cpp", includes({"z/a/a.h"})}});
  project.rule("acyclic: '{top}/{below}/**'");
  EXPECT_THAT(project.check().column("in_cut"), ElementsAre("false", "false", "true"));
  const std::string text = project.run({"check"}).output;
  EXPECT_THAT(text, testing::StartsWith("z/b/back.cpp:1:10: error: "));
  EXPECT_THAT(text, HasSubstr("cut: removing 1 line of 3 breaks every cycle among these 2 parts "
                              "(the exact minimum)\n"));
  EXPECT_THAT(text, HasSubstr("z/b -> z/a: 1 line, against 2 the other way (z/b/back.cpp:1)\n"));
  EXPECT_THAT(text, HasSubstr("pairs: z/a -> z/b: 2 lines\n"));
}

TEST(CycleCut, NeverPicksALineThatIsNotReported) {
  const Project project;
  project.write({{"a.h", "#pragma once\n" + includes({"vendor/v.h", "vendor/v.h"})},
                 {"vendor/v.h", "#pragma once\n" + includes({"a.h"})}});
  project.rule("acyclic: '**'", "flags: [-I.]\nexclude: [vendor/]");
  EXPECT_THAT(project.check().column("in_cut"), ElementsAre("true", "true"));
}

} // namespace
} // namespace layerlint::test
