#include "fix/explain/LineSelection.h"

#include "fix/edit/FileChange.h"
#include "support/Limits.h"
#include "support/Paths.h"

namespace layerlint {
namespace {

/// Whether a comment for include-what-you-use says that the line is there on purpose.
bool isMarkedToKeep(const SourceLines &lines, unsigned line) {
  auto hasPragma = [&](unsigned number, StringRef pragma) {
    return lines[number].contains(("IWYU pragma: " + pragma).str());
  };
  if (hasPragma(line, "keep") || hasPragma(line, "export") || hasPragma(line, "associated"))
    return true;
  for (unsigned above = line - 1; above > 0 && !hasPragma(above, "end_"); --above)
    if (hasPragma(above, "begin_"))
      return true;
  return false;
}

} // namespace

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
    if (finding.edge == NoId || finding.isAboutSuppression() || finding.isAboutStyle() ||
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

StringRef bytesOf(FileId file, const Codebase &codebase) {
  return llvm::expectedToStdOptional(
             codebase.project().snapshot().read(codebase.pathOf(file), limits::SourceBytes))
      .value_or("");
}

std::string obstacleToRemoving(const FlaggedLine &line, const IncludeGraph &graph,
                               const Codebase &codebase) {
  const Edge &edge = graph.edge(line.findings.front()->edge);
  if (edge.evidence == Evidence::Inactive)
    return "it is in an #if branch that no compile command takes";
  if (edge.evidence == Evidence::Inferred)
    return "no compile command reads its file, so an edit cannot be verified";
  if (edge.computed)
    return "a macro gives the header's name, which may differ in another build";

  const SourceLines lines(codebase.textOf(line.position.file));
  const std::optional<IncludeText> include = parseIncludeText(lines[line.position.line]);
  if (!include || !include->header.contains(edge.spelling) ||
      lines[line.position.line - 1].ends_with("\\"))
    return "it is not a plain #include on a line of its own";
  if (isMarkedToKeep(lines, line.position.line))
    return "an IWYU pragma says to keep it";
  const std::string &targetPath = graph.file(edge.to).path;
  if (const FileId target = targetPath.empty() ? NoId : codebase.findFile(targetPath);
      target != NoId && codebase.textOf(target).contains("IWYU pragma: always_keep"))
    return "an IWYU pragma in the header says to keep it";
  return obstacleToEditing(line.position.file, codebase);
}

std::string obstacleToEditing(FileId file, const Codebase &codebase) {
  const std::string name = codebase.nameOf(file);
  if (!codebase.isOwn(file))
    return name + " would have to change, but is generated, excluded or outside the project";
  const StringRef bytes = bytesOf(file, codebase);
  if (bytes.contains('\0'))
    return name + " is not in an 8-bit encoding such as UTF-8";
  const SourceLines lines(bytes);
  for (unsigned line = 1; line <= lines.size(); ++line)
    if (lines.directiveAt(line) == "line")
      return name + " has a #line directive, so it is probably generated";
  const std::string obstacle = obstacleToWriting(codebase.pathOf(file));
  return obstacle.empty() ? "" : name + " " + obstacle;
}

} // namespace layerlint
