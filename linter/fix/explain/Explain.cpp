#include "fix/explain/Explain.h"

#include "graph/RouteSearch.h"

#include <llvm/ADT/DenseSet.h>

namespace layerlint {
namespace {

bool readsWithout(const IncludeGraph &graph, const TranslationUnit &command, FileId target,
                  const std::set<EdgeId> &removed, RouteSearch &search) {
  const auto edges = graph.edgesOf(command);
  const llvm::DenseSet<EdgeId> taken(edges.begin(), edges.end());
  // Besides its source, a command starts at the files that it names with `-include`.
  llvm::DenseSet<FileId> included;
  for (const EdgeId edge : taken)
    included.insert(graph.edge(edge).to);
  std::vector<FileId> starts;
  for (const EdgeId edge : taken)
    if (const FileId from = graph.edge(edge).from;
        from == command.source || !included.contains(from))
      starts.push_back(from);

  search.run(starts, [&](EdgeId edge) { return taken.contains(edge) && !removed.contains(edge); });
  return search.reached(target);
}

/// `findings` are all the findings of the codebase's graph, and `finding` is on an `#include` line.
CommandsFreed countCommandsFreed(const Codebase &codebase, ArrayRef<Finding> findings,
                                 const Finding &finding) {
  const IncludeGraph &graph = codebase.graph();
  const Edge &edge = graph.edge(finding.edge);
  std::vector<const TranslationUnit *> commands = codebase.commandsTaking({edge.from, edge.line});
  std::erase_if(commands, [](const TranslationUnit *command) {
    return command->evidence != Evidence::Active;
  });

  llvm::DenseSet<EdgeId> flagged;
  for (const Finding &other : findings)
    if (other.edge != NoId && other.edge != finding.edge && other.target == finding.target)
      flagged.insert(other.edge);
  std::map<EdgeId, size_t> timesTaken;
  std::set<EdgeId> removed{finding.edge};
  for (const TranslationUnit *command : commands)
    for (const EdgeId taken : graph.edgesOf(*command))
      if (flagged.contains(taken) &&
          (++timesTaken[taken] == commands.size() || graph.edge(taken).from != command->source))
        removed.insert(taken);

  const FileId target = (finding.target ? graph.find(*finding.target) : edge.to).value_or(edge.to);
  RouteSearch search(graph, RouteSearch::Direction::Forward);
  CommandsFreed freed;
  freed.count = llvm::count_if(commands, [&](const TranslationUnit *command) {
    return !readsWithout(graph, *command, target, removed, search);
  });
  removed.erase(finding.edge);
  freed.hidingLines.assign(removed.begin(), removed.end());
  return freed;
}

} // namespace

Expected<std::vector<ExplainedFinding>>
explainFindings(const Project &project, const Analysis &analysis, ArrayRef<LineFilter> filters) {
  const Codebase codebase(project, analysis.scan);
  Expected<std::vector<FlaggedLine>> lines = selectLines(codebase, analysis, filters);
  if (!lines)
    return lines.takeError();

  const IncludeGraph &graph = codebase.graph();
  std::vector<Explanation> explanations = explainLines(
      codebase, positionsOf(llvm::to_vector(llvm::make_pointer_range(*lines))), /*verifies=*/true);
  std::vector<ExplainedFinding> explained;
  for (auto [line, explanation] : llvm::zip_equal(*lines, explanations)) {
    if (explanation.isRemovable()) {
      if (std::string obstacle = obstacleInLine(line, graph, codebase); !obstacle.empty())
        explanation = {.reason = std::move(obstacle)};
      else if (obstacle = obstacleToRemoving(line, graph, codebase); !obstacle.empty())
        explanation.reason = "`fix` leaves it to you, since " + obstacle;
    }
    const Finding place = Finding::at(graph, line.edge, FindingKind::Forbid);
    for (const Finding *finding : line.findings.empty() ? std::vector{&place} : line.findings)
      explained.push_back({*finding, explanation,
                           countCommandsFreed(codebase, analysis.results.findings, *finding)});
  }
  return explained;
}

} // namespace layerlint
