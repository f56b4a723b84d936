#include "fix/explain/LineSelection.h"

#include "support/FileTypes.h"
#include "support/Limits.h"
#include "support/Paths.h"
#include "support/Words.h"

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

EdgeId findInclude(const IncludeGraph &graph, StringRef name, unsigned line) {
  if (const std::optional<FileId> file = graph.find(name); file && graph.isProjectFile(*file))
    for (const EdgeId edge : graph.edgesFrom(*file))
      if (graph.edge(edge).line == line && graph.edge(edge).kind == EdgeKind::Include)
        return edge;
  return NoId;
}

/// Whether the line holds one `#include`, and after it at most a comment, which may run on.
bool isPlainInclude(const SourceLines &lines, unsigned line, StringRef spelling) {
  const unsigned last = placeAfter(lines, line, UINT_MAX) - 1;
  const std::optional<IncludeText> include =
      parseIncludeText(last == line ? lines[line] : lines[line].split("/*").first);
  return include && include->header.contains(spelling) && !lines[line - 1].ends_with("\\") &&
         (last == line || lines[last].split("*/").second.trim().empty());
}

/// Says what may read the header without the graph showing it. Empty if nothing does.
std::string unseenReaderOf(FileId header, const Codebase &codebase) {
  const IncludeGraph &graph = codebase.graph();
  const std::string advice = ", and may rely on this header, so build the project first";
  for (const Problem &note : codebase.coverage().notes)
    if (StringRef(note.cause).contains("its source does not exist"))
      return note.file + " is not generated yet" + advice;
  for (const Edge &edge : graph.edges())
    if (edge.isMissing && !edge.isGuessed && edge.evidence == Evidence::Active)
      return inQuotes(edge.spelling) + " of " + codebase.describe({edge.from, edge.line}) +
             " is not found" + advice;
  if (codebase.coverage().failed > 0)
    return "a compile command fails, and may rely on this header, so mend what `check` reports";
  for (const auto [id, file] : llvm::enumerate(graph.files()))
    if (file.kind != FileKind::Outside && id != header && !file.isMissing &&
        baseName(file.name) == baseName(codebase.pathOf(header)) &&
        (file.isGenerated() || codebase.textOf(id) == codebase.textOf(header)))
      return file.name +
             " may be a copy of this header, whose users cannot be verified, so edit it by hand";
  return "";
}

/// Empty if the file cannot be read.
StringRef bytesOf(FileId file, const Codebase &codebase) {
  return llvm::expectedToStdOptional(
             codebase.project().snapshot().read(codebase.pathOf(file), limits::SourceBytes))
      .value_or("");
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
  std::map<std::pair<FileId, unsigned>, FlaggedLine> lines;
  auto add = [&](EdgeId id) -> FlaggedLine & {
    const Edge &edge = graph.edge(id);
    const File &file = graph.file(edge.from);
    const FlaggedLine line{{codebase.findFile(file.path), edge.line}, file.name, id};
    return lines.try_emplace({edge.from, edge.line}, line).first->second;
  };
  for (const Finding &finding : analysis.results.findings) {
    if (finding.edge == NoId || finding.isAboutSuppression() || finding.isAboutStyle() ||
        graph.edge(finding.edge).kind != EdgeKind::Include)
      continue;
    const std::string &path = graph.file(graph.edge(finding.edge).from).path;
    if (wanted.empty() || llvm::any_of(wanted, [&](const LineFilter &filter) {
          return pathBelow(filter.path, path) && (filter.line == 0 || filter.line == finding.line);
        }))
      add(finding.edge).findings.push_back(&finding);
  }
  for (const auto &[path, line] : wanted) {
    if (line == 0)
      continue;
    const EdgeId edge = findInclude(graph, project.workspace().nameOf(path).value_or(""), line);
    if (edge == NoId)
      return errorAt({path, line}, "there is no #include on this line",
                     "name an #include line of a C or C++ file that is not excluded");
    add(edge);
  }
  const auto sorted = llvm::make_second_range(lines);
  return std::vector(sorted.begin(), sorted.end());
}

std::vector<Position> positionsOf(ArrayRef<const FlaggedLine *> lines) {
  std::vector<Position> positions;
  for (const FlaggedLine *line : lines)
    positions.push_back(line->position);
  return positions;
}

std::vector<FileChange> changesOf(const Edits &edits, const Codebase &codebase) {
  std::vector<FileChange> changes;
  for (const auto &[file, edit] : edits) {
    const StringRef bytes = bytesOf(file, codebase);
    const SourceLines text(bytes);
    const bool gains = !edit.includes.empty() || !edit.declarations.empty();
    changes.push_back({codebase.pathOf(file).str(), bytes.str(), applyEdit(text, edit),
                       gains ? applyEdit(text, {{}, edit.includes, edit.declarations}) : ""});
  }
  return changes;
}

std::string obstacleInLine(const FlaggedLine &line, const IncludeGraph &graph,
                           const Codebase &codebase) {
  const Edge &edge = graph.edge(line.edge);
  if (edge.computed)
    return "a macro gives the header's name, which may differ in another build";

  const SourceLines lines(codebase.textOf(line.position.file));
  if (!isPlainInclude(lines, line.position.line, edge.spelling))
    return "it is not a plain #include on a line of its own";
  if (isMarkedToKeep(lines, line.position.line))
    return "an IWYU pragma says to keep it";
  const std::string &targetPath = graph.file(edge.to).path;
  if (const FileId target = targetPath.empty() ? NoId : codebase.findFile(targetPath);
      target != NoId && codebase.textOf(target).contains("IWYU pragma: always_keep"))
    return "an IWYU pragma in the header says to keep it";
  return "";
}

std::string obstacleToRemoving(const FlaggedLine &line, const IncludeGraph &graph,
                               const Codebase &codebase) {
  const Evidence evidence = graph.edge(line.edge).evidence;
  if (evidence == Evidence::Inactive)
    return "it is in an #if branch that no compile command takes";
  if (evidence == Evidence::Inferred)
    return "no compile command reads its file, so an edit cannot be verified";
  std::string obstacle = obstacleInLine(line, graph, codebase);
  if (obstacle.empty())
    obstacle = obstacleToEditing(line.position.file, codebase);
  if (obstacle.empty() && !isSourceFile(line.file))
    obstacle = unseenReaderOf(line.position.file, codebase);
  return obstacle;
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
