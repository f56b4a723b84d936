#include "fix/explain/LineSelection.h"

#include "support/Paths.h"

namespace layerlint {

Expected<std::vector<FlaggedLine>> selectLines(const Codebase &codebase, const Analysis &analysis,
                                               ArrayRef<LineFilter> filters) {
  const Project &project = codebase.project();
  std::vector<LineFilter> wanted;
  for (const auto &[path, line] : filters) {
    if (project.snapshot().kindOf(path) == EntryKind::Absent)
      return errorAt({path}, "there is no such file", "name a file, a folder, or FILE:LINE");
    wanted.push_back({project.snapshot().realPath(path), line});
    if (!pathBelow(project.workspace().root(), wanted.back().path))
      return errorAt({path}, "it is outside the project");
  }

  const IncludeGraph &graph = analysis.scan.graph;
  std::vector<FlaggedLine> lines;
  for (const Finding &finding : analysis.results.findings) {
    if (finding.edge == NoId || finding.isAboutSuppression() ||
        graph.edge(finding.edge).kind != EdgeKind::Include)
      continue;
    const std::string &path = graph.file(graph.edge(finding.edge).from).path;
    if (!wanted.empty() && llvm::none_of(wanted, [&](const LineFilter &filter) {
          return pathBelow(filter.path, path) && (filter.line == 0 || filter.line == finding.line);
        }))
      continue;
    const Position position{codebase.findFile(path), finding.line};
    if (lines.empty() || lines.back().position != position)
      lines.push_back({position});
    lines.back().findings.push_back(&finding);
  }
  return lines;
}

std::vector<Position> positionsOf(ArrayRef<FlaggedLine> lines) {
  std::vector<Position> positions;
  for (const FlaggedLine &line : lines)
    positions.push_back(line.position);
  return positions;
}

} // namespace layerlint
