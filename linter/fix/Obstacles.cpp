#include "fix/Obstacles.h"

#include "fix/edit/FileChange.h"
#include "support/Limits.h"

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
