// Compares the findings of transitive rules with a brute-force enumeration of every route.
#include "graph/GraphBuilder.h"
#include "tests/checks/RandomGraph.h"

#include <gtest/gtest.h>

#include <set>

namespace layerlint::test {
namespace {

constexpr unsigned RouteSeeds = 400;

struct ExpectedFinding {
  std::set<FileId> affected;
  std::map<FileId, Rank> sources;
};

/// A rule, and what it means in terms of the one-letter folders of a random graph.
struct FolderRule {
  std::string body;
  /// Whether a file of the first folder may not reach one of the second.
  std::function<bool(char, char)> forbids;
  /// The folders whose files the rule restricts.
  std::string fromFolders;
};

/// Works out a rule's findings by walking every route, straight from the definitions.
class RouteEnumeration {
public:
  RouteEnumeration(const IncludeGraph &graph, const FolderRule &rule, bool ignoresInactive)
      : graph(graph), rule(rule), ignoresInactive(ignoresInactive) {
    for (origin = 0; origin < graph.files().size(); ++origin)
      if (rule.fromFolders.find(folderLetter(graph, origin)) != std::string::npos)
        forEachRoute(
            graph, origin, [&](EdgeId edge) { return !enters(edge); },
            [&](const Route &head, FileId includer) { endAt(head, includer); });
  }

  /// By line and target.
  std::map<std::pair<unsigned, std::string>, ExpectedFinding> expected;

private:
  bool enters(EdgeId edge) const {
    return rule.forbids(folderLetter(graph, origin), folderLetter(graph, graph.edge(edge).to));
  }

  void endAt(const Route &head, FileId includer) {
    auto staysExcluded = [&](EdgeId edge) {
      return !enters(edge) && !graph.isProjectFile(graph.edge(edge).to);
    };
    for (const EdgeId line : graph.edgesFrom(includer)) {
      if (graph.isProjectFile(includer) && enters(line))
        record(head, {line});
      if (!graph.isProjectFile(includer) || !staysExcluded(line))
        continue;
      forEachRoute(graph, graph.edge(line).to, staysExcluded, [&](const Route &middle, FileId end) {
        for (const EdgeId last : graph.edgesFrom(end)) {
          Route suffix{line};
          suffix.append(middle);
          suffix.push_back(last);
          if (enters(last))
            record(head, suffix);
        }
      });
    }
  }

  void record(const Route &head, const Route &suffix) {
    Route whole = head;
    whole.append(suffix);
    const Rank rank = rankOf(graph, whole);
    if (ignoresInactive && std::get<Evidence>(rank) == Evidence::Inactive)
      return;
    ExpectedFinding &finding =
        expected[{graph.edge(suffix.front()).line, graph.file(graph.edge(suffix.back()).to).name}];
    finding.affected.insert(origin);
    if (llvm::any_of(head, [&](EdgeId edge) {
          return rule.fromFolders.find(folderLetter(graph, graph.edge(edge).to)) !=
                 std::string::npos;
        }))
      return;
    Rank &best = finding.sources.try_emplace(origin, rank).first->second;
    best = std::min(best, rank);
  }

  const IncludeGraph &graph;
  const FolderRule &rule;
  bool ignoresInactive;
  FileId origin = 0;
};

void expectFinding(const IncludeGraph &graph, const Finding &finding, const ExpectedFinding &want) {
  std::map<FileId, Rank> sources;
  for (const Origin &source : finding.origins) {
    const Route route = finding.origins.routeOf(source);
    sources[source.file] = {source.evidence, source.mayBeInfeasible, route.size()};
    EXPECT_EQ(rankOf(graph, route), sources[source.file]);
    EXPECT_TRUE(isConnected(graph, route));
    EXPECT_TRUE(llvm::is_contained(route, finding.edge));
    EXPECT_EQ(graph.edge(route.front()).from, source.file);
  }
  EXPECT_EQ(sources, want.sources);
  EXPECT_EQ(std::set(finding.affected->begin(), finding.affected->end()), want.affected);
  const Rank best = std::ranges::min(llvm::to_vector(llvm::make_second_range(want.sources)));
  EXPECT_EQ(Rank(finding.evidence, finding.isWarning, finding.chain.size()), best);
}

void expectSameAsEnumeration(const FolderRule &rule) {
  size_t longRoutes = 0;
  for (unsigned seed = 0; seed < RouteSeeds && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    std::mt19937 random(seed);
    const IncludeGraph graph = randomGraph(random);
    for (const bool ignoresInactive : {false, true}) {
      auto expected = RouteEnumeration(graph, rule, ignoresInactive).expected;
      const std::vector<Finding> findings = findingsOf(
          graph, rule.body + ", transitive: true" + (ignoresInactive ? ", inactive: ignore" : ""));
      ASSERT_EQ(findings.size(), expected.size());
      for (const Finding &finding : findings) {
        ASSERT_TRUE(expected.contains({finding.line, *finding.target}));
        expectFinding(graph, finding, expected[{finding.line, *finding.target}]);
        longRoutes += finding.chain.size() > 2 ? 1 : 0;
      }
    }
  }
  EXPECT_GT(longRoutes, 0U);
}

TEST(RouteProperty, Forbid) {
  expectSameAsEnumeration(
      {"forbid: {from: a/, to: b/}", [](char, char to) { return to == 'b'; }, "a"});
}

TEST(RouteProperty, ForbidWithOverlappingEnds) {
  expectSameAsEnumeration(
      {"forbid: {from: [a/, b/], to: b/}", [](char, char to) { return to == 'b'; }, "ab"});
}

TEST(RouteProperty, ForbidSearchedFromTheTarget) {
  // The capture has one value, and makes the rule start from whichever side is smaller.
  expectSameAsEnumeration({R"(forbid: {from: [a/, m/], to: "b/*.{extension}"})",
                           [](char, char to) { return to == 'b'; }, "am"});
}

TEST(RouteProperty, Layers) {
  expectSameAsEnumeration(
      {"layers: [b/, a/]", [](char from, char to) { return from == 'a' && to == 'b'; }, "ab"});
}

TEST(RouteProperty, Independent) {
  expectSameAsEnumeration(
      {"independent: [a/, b/]", [](char from, char to) { return to <= 'b' && from != to; }, "ab"});
}

TEST(RouteProperty, Allow) {
  expectSameAsEnumeration({"allow: {a/: [m/]}", [](char, char to) { return to == 'b'; }, "a"});
}

TEST(RouteProperty, TheLinesOfAnUmbrellaHeaderShareTheirSources) {
  GraphBuilder builder;
  const FileId umbrella = builder.addFile({.name = "m/all.h"});
  std::vector<EdgeId> edges;
  for (unsigned index = 1; index <= 3; ++index) {
    const std::string name = std::to_string(index) + ".h";
    edges.push_back(builder.addEdge(
        {.from = builder.addFile({.name = "a/" + name}), .to = umbrella, .line = 1}));
    edges.push_back(builder.addEdge(
        {.from = umbrella, .to = builder.addFile({.name = "b/" + name}), .line = index}));
  }
  builder.addCommand(Evidence::Active, edges);
  const IncludeGraph graph = builder.finish();
  for (const std::string body : {"forbid: {from: a/, to: b/}", "independent: ['a/{n}.h', b/]"}) {
    const std::vector<Finding> findings = findingsOf(graph, body + ", transitive: true");
    ASSERT_EQ(findings.size(), 3U);
    EXPECT_EQ(findings.front().origins.size(), 3U);
    EXPECT_EQ(findings.front().origins.begin(), findings.back().origins.begin()) << body;
  }
}

/// The files that `start` reaches by a route that one command takes.
std::set<FileId> reachedByEnumeration(const IncludeGraph &graph, FileId start) {
  std::set<FileId> reached;
  forEachRoute(
      graph, start, [](EdgeId) { return true; },
      [&](const Route &route, FileId end) {
        if (!route.empty() && std::get<Evidence>(rankOf(graph, route)) != Evidence::Inactive)
          reached.insert(end);
      });
  return reached;
}

TEST(RouteProperty, RequireAndLimit) {
  for (unsigned seed = 0; seed < RouteSeeds; ++seed) {
    std::mt19937 random(seed);
    const IncludeGraph graph = randomGraph(random);
    std::map<std::string, size_t> expectedCounts, counts;
    std::set<std::string> expectedLacking, lacking;
    for (const FileId file : graph.fileIds()) {
      const std::set<FileId> reached = reachedByEnumeration(graph, file);
      if (graph.isProjectFile(file) && reached.size() > 1)
        expectedCounts[graph.file(file).name] = reached.size();
      if (folderLetter(graph, file) == 'a' &&
          llvm::none_of(reached, [&](FileId id) { return folderLetter(graph, id) == 'b'; }))
        expectedLacking.insert(graph.file(file).name);
    }
    for (const Finding &finding : findingsOf(graph, "limit: {includes: 1}, transitive: true"))
      counts[finding.file] = finding.limit.count;
    for (const Finding &finding :
         findingsOf(graph, "require: {from: a/, to: b/}, transitive: true"))
      lacking.insert(finding.file);
    ASSERT_EQ(counts, expectedCounts) << "seed " << seed;
    ASSERT_EQ(lacking, expectedLacking) << "seed " << seed;
  }
}

} // namespace
} // namespace layerlint::test
