#include "tests/checks/RandomGraph.h"

#include "graph/GraphBuilder.h"

#include <gtest/gtest.h>

#include <array>

namespace layerlint::test {

IncludeGraph randomGraph(std::mt19937 &random) {
  GraphBuilder builder;
  const unsigned fileCount = 3 + random() % 7;
  for (unsigned index = 0; index < fileCount; ++index) {
    const char folder = "aabbmmmxx"[random() % 9];
    builder.addFile({.name = std::string{folder} + "/" + std::to_string(index) + ".h",
                     .kind = folder == 'x' ? FileKind::Excluded : FileKind::Project});
  }

  struct Command {
    Evidence evidence;
    std::vector<EdgeId> edges;
  };
  std::vector<Command> commands{
      {Evidence::Active}, {Evidence::Active}, {Evidence::Inferred}, {Evidence::Inferred}};
  const unsigned lineCount = fileCount + random() % (fileCount + 3);
  for (unsigned line = 1; line <= lineCount; ++line) {
    Edge edge{.from = FileId(random() % fileCount),
              .to = FileId(random() % fileCount),
              .line = line,
              .evidence = Evidence::Inactive};
    for (Command &command : commands) {
      if (random() % 5 >= 2)
        continue;
      command.edges.push_back(line - 1);
      edge.evidence = std::min(edge.evidence, command.evidence);
    }
    if (edge.evidence == Evidence::Inactive || random() % 3 == 0)
      edge.condition = std::array{"#if X", "#if Y", "#if Z, inside #if X"}[random() % 3];
    builder.addEdge(edge);
  }
  for (const Command &command : commands)
    builder.addCommand(command.evidence, command.edges);
  return builder.finish();
}

std::vector<Finding> findingsOf(const IncludeGraph &graph, const std::string &body) {
  const Workspace workspace("/nowhere");
  ErrorList errors;
  const Config config = parseConfig(workspace, "/nowhere/config.yaml",
                                    "rules: [{id: r, optional: true, " + body + "}]", errors);
  EXPECT_EQ(llvm::toString(errors.take()), "");
  return llvm::cantFail(runRules({workspace, graph, config})).findings;
}

void forEachRoute(const IncludeGraph &graph, FileId start,
                  const std::function<bool(EdgeId)> &mayTake,
                  const std::function<void(const Route &, FileId)> &visit) {
  Route route;
  std::vector<bool> isOnRoute(graph.files().size());
  const std::function<void(FileId)> walk = [&](FileId file) {
    isOnRoute[file] = true;
    visit(route, file);
    for (const EdgeId edge : graph.edgesFrom(file)) {
      if (isOnRoute[graph.edge(edge).to] || !mayTake(edge))
        continue;
      route.push_back(edge);
      walk(graph.edge(edge).to);
      route.pop_back();
    }
    isOnRoute[file] = false;
  };
  walk(start);
}

Rank rankOf(const IncludeGraph &graph, const Route &route) {
  Evidence best = Evidence::Inactive;
  for (const CommandEdges &command : graph.commands())
    if (llvm::all_of(route,
                     [&](EdgeId edge) { return llvm::is_contained(graph.edgesOf(command), edge); }))
      best = std::min(best, command.evidence);
  // Of the conditions that `randomGraph` uses, only Y may exclude the others.
  auto isUnder = [&](char macro) {
    return llvm::any_of(route,
                        [&](EdgeId edge) { return graph.edge(edge).condition.ends_with(macro); });
  };
  return {best, best == Evidence::Inactive && isUnder('X') && isUnder('Y'), route.size()};
}

bool isConnected(const IncludeGraph &graph, const Route &route) {
  return std::ranges::adjacent_find(route, [&](EdgeId first, EdgeId second) {
           return graph.edge(first).to != graph.edge(second).from;
         }) == route.end();
}

} // namespace layerlint::test
