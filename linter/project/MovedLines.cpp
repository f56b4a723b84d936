#include "project/MovedLines.h"

namespace layerlint {
namespace {

/// By project name.
using Outlines = llvm::StringMap<const IncludeOutline *>;

template <typename Located>
auto positionOf(Located &located) {
  return std::tie(located.line, located.column, located.length);
}

/// The graph still has the old positions.
bool moveFinding(Finding &finding, const IncludeGraph &graph, const IncludeOutline &outline) {
  if (finding.edge == NoId && finding.length == 0 && finding.line == 1)
    return true;
  if (finding.kind == FindingKind::Guard) {
    positionOf(finding) = positionOf(outline.layout->guard);
    return true;
  }
  if (finding.edge == NoId)
    return false;
  const Edge &edge = graph.edge(finding.edge);
  if (graph.file(edge.from).name != finding.file || positionOf(finding) != positionOf(edge) ||
      edge.position >= outline.includes.size())
    return false;
  positionOf(finding) = positionOf(outline.includes[edge.position]);
  return true;
}

bool moveUnfollowedLines(std::vector<UnfollowedLine> &all, StringRef file,
                         const IncludeOutline &outline) {
  for (UnfollowedLine &unfollowed :
       std::ranges::equal_range(all, file, {}, &UnfollowedLine::file)) {
    if (unfollowed.position >= outline.includes.size())
      return false;
    unfollowed.line = outline.includes[unfollowed.position].line;
  }
  return true;
}

bool moveEdges(IncludeGraph &graph, FileId file, const IncludeOutline &outline) {
  for (const EdgeId id : graph.edgesFrom(file)) {
    if (graph.edge(id).position >= outline.includes.size())
      return false;
    const IncludeLine &now = outline.includes[graph.edge(id).position];
    graph.moveEdge(id, now.line, now.column, now.length);
  }
  return true;
}

} // namespace

bool moveLines(Analysis &analysis, std::vector<Finding> &taken, const EditedFiles &edited,
               const Workspace &workspace) {
  IncludeGraph &graph = analysis.scan.graph;
  Outlines outlines;
  for (const auto &entry : edited)
    if (const std::optional<FileId> file = graph.find(workspace.nameOf(entry.first()).value_or(""));
        file && graph.file(*file).path == entry.first())
      outlines[graph.file(*file).name] = &entry.second;
  if (outlines.empty())
    return true;

  RuleResults &results = analysis.results;
  for (Finding &finding : llvm::concat<Finding>(results.findings, results.waived, taken))
    if (const IncludeOutline *outline = outlines.lookup(finding.file);
        outline != nullptr && !moveFinding(finding, graph, *outline))
      return false;
  for (const auto &[name, outline] : outlines)
    if (!moveEdges(graph, *graph.find(name), *outline) ||
        !moveUnfollowedLines(analysis.scan.coverage.unfollowed, name, *outline))
      return false;
  sortFindings(results.findings);
  sortFindings(taken);
  Coverage &coverage = analysis.scan.coverage;
  return llvm::none_of(
      llvm::concat<Problem>(coverage.problems, coverage.notes, results.undecided, results.notes,
                            results.problems),
      [&](const Problem &problem) { return problem.line != 0 && outlines.contains(problem.file); });
}

} // namespace layerlint
