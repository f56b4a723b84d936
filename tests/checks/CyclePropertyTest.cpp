// Compares the findings of `acyclic` with a brute-force enumeration of every cycle.
#include "graph/GraphBuilder.h"
#include "tests/checks/RandomGraph.h"

#include <gtest/gtest.h>

#include <set>

namespace layerlint::test {
namespace {

constexpr unsigned CycleSeeds = 500;

std::map<unsigned, Rank> bestCyclesByLine(const IncludeGraph &graph) {
  std::map<unsigned, Rank> best;
  for (const EdgeId line : graph.edgeIds()) {
    const Edge &edge = graph.edge(line);
    auto record = [&](Route cycle, FileId end) {
      cycle.push_back(line);
      if (end != edge.from || !graph.isProjectFile(edge.from))
        return;
      Rank &rank = best.try_emplace(edge.line, rankOf(graph, cycle)).first->second;
      rank = std::min(rank, rankOf(graph, cycle));
    };
    forEachRoute(graph, edge.to, [](EdgeId) { return true; }, record);
  }
  return best;
}

TEST(CycleProperty, Files) {
  size_t total = 0;
  for (unsigned seed = 0; seed < CycleSeeds; ++seed) {
    std::mt19937 random(seed);
    const IncludeGraph graph = randomGraph(random);
    std::map<unsigned, Rank> found;
    for (const Finding &finding : findingsOf(graph, R"(acyclic: "**")")) {
      found[finding.line] = {finding.evidence, finding.isWarning, finding.chain.size()};
      EXPECT_EQ(finding.chain.front(), finding.edge);
      EXPECT_TRUE(isConnected(graph, finding.chain));
      EXPECT_EQ(graph.edge(finding.chain.back()).to, graph.edge(finding.edge).from);
    }
    ASSERT_EQ(found, bestCyclesByLine(graph)) << "seed " << seed;
    total += found.size();
  }
  EXPECT_GT(total, CycleSeeds);
}

TEST(CycleProperty, Folders) {
  for (unsigned seed = 0; seed < CycleSeeds; ++seed) {
    std::mt19937 random(seed);
    const IncludeGraph graph = randomGraph(random);
    std::set<std::pair<char, char>> reaches;
    for (const Edge &edge : graph.edges())
      reaches.emplace(folderLetter(graph, edge.from), folderLetter(graph, edge.to));
    for (const char middle : StringRef("abmx"))
      for (const char from : StringRef("abmx"))
        for (const char to : StringRef("abmx"))
          if (reaches.contains({from, middle}) && reaches.contains({middle, to}))
            reaches.emplace(from, to);

    std::set<unsigned> expected, found;
    for (const Edge &edge : graph.edges()) {
      const char from = folderLetter(graph, edge.from), to = folderLetter(graph, edge.to);
      if (from != to && from != 'x' && reaches.contains({to, from}))
        expected.insert(edge.line);
    }
    for (const Finding &finding : findingsOf(graph, R"(acyclic: "{folder}/**")"))
      found.insert(finding.line);
    ASSERT_EQ(found, expected) << "seed " << seed;
  }
}

TEST(CycleProperty, EveryLineOfAHugeRingIsAnError) {
  constexpr unsigned RingSize = 6000;
  GraphBuilder builder;
  std::vector<EdgeId> ring;
  ring.reserve(RingSize);
  for (unsigned index = 0; index < RingSize; ++index)
    builder.addFile({.name = std::to_string(index) + ".h"});
  for (unsigned index = 0; index < RingSize; ++index)
    ring.push_back(builder.addEdge({.from = index, .to = (index + 1) % RingSize, .line = 1}));
  builder.addCommand(Evidence::Active, ring);
  const std::vector<Finding> findings = findingsOf(builder.finish(), R"(acyclic: "**")");
  ASSERT_EQ(findings.size(), RingSize);
  EXPECT_EQ(findings.front().chain.size(), RingSize);
  EXPECT_TRUE(findings.back().chain.empty());
  EXPECT_TRUE(llvm::none_of(findings, [](const Finding &finding) { return finding.isWarning; }));
}

/// Adds `size` files that each include the next, with the given conditions in turn.
void addInactiveRing(GraphBuilder &builder, const std::string &folder, unsigned size,
                     const Strings &conditions) {
  std::vector<FileId> files;
  files.reserve(size);
  for (unsigned index = 0; index < size; ++index)
    files.push_back(builder.addFile({.name = folder + std::to_string(index) + ".h"}));
  for (unsigned index = 0; index < size; ++index)
    builder.addEdge({.from = files[index],
                     .to = files[(index + 1) % size],
                     .line = 1,
                     .evidence = Evidence::Inactive,
                     .condition = conditions[index % conditions.size()]});
}

TEST(CycleProperty, AHugeGroupChangesNoSeverityInItselfOrInAnother) {
  GraphBuilder builder;
  addInactiveRing(builder, "a/", 3000, {"#ifdef OLD", "", "#if defined(OLD)"});
  addInactiveRing(builder, "b/", 3000, {"#ifdef A", "#ifdef B"});
  addInactiveRing(builder, "c/", 2, {"#ifdef _WIN32", ""});
  const std::vector<Finding> findings = findingsOf(builder.finish(), R"(acyclic: "**")");
  ASSERT_EQ(findings.size(), 6002U);
  EXPECT_TRUE(findings[2999].chain.empty());
  EXPECT_EQ(findings.back().chain.size(), 2U);
  for (const Finding &finding : findings)
    ASSERT_EQ(finding.isWarning, finding.file.starts_with("b/")) << finding.file;
}

} // namespace
} // namespace layerlint::test
