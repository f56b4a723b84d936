#include "lsp/OpenProject.h"

#include "lsp/CodeActions.h"
#include "lsp/Hover.h"
#include "support/Paths.h"
#include "support/Words.h"

namespace layerlint::lsp {

bool OpenProject::hasSubproject(const OpenProject &other) const {
  return project && llvm::any_of(project->config().subprojects, [&](const auto &subproject) {
           return pathBelow(root(), other.root()) ==
                  StringRef(subproject->groups.folder()).rtrim('/');
         });
}

void OpenProject::noteChangedOnDisk(const std::string &path) {
  changedPaths.push_back(path);
  isOutdated = true;
}

void OpenProject::noteAnythingMayHaveChanged() { isOutdated = needsLookAtDisk = true; }

Expected<CheckResult> OpenProject::check(const Documents &documents) {
  std::optional<CheckResult> last = std::exchange(result, std::nullopt);
  const UnsavedFiles unsaved = documents.unsaved();
  const Strings changed = std::exchange(changedPaths, {});
  if (!project) {
    if (Error error = Project::open(options, revisionWith(unsaved)).moveInto(project))
      return error;
  } else {
    if (needsLookAtDisk)
      project->lookAtDisk();
    if (Error error = project->update(changed, unsaved))
      return error;
  }
  return checkOpenProject(project, std::move(last));
}

bool OpenProject::refresh(const Documents &documents) {
  if (!std::exchange(isOutdated, false))
    return false;
  scanned.reset();
  Error error = check(documents).moveInto(result);
  needsLookAtDisk = false;
  shown = error ? diagnosticsOf(std::move(error), options.config, documents)
                : diagnosticsOf(*result, documents);
  return true;
}

std::string OpenProject::describeProblems() const {
  std::string text;
  for (const Problem &problem :
       result ? ArrayRef(result->analysis.scan.coverage.problems) : ArrayRef<Problem>())
    text += printable(problem.file + (problem.file.empty() ? "" : ": ") + problem.cause) + "\n";
  return text;
}

json::Array OpenProject::codeActions(const Document &document, unsigned firstLine,
                                     unsigned lastLine) const {
  json::Array actions;
  if (!result)
    return actions;
  auto add = [&](std::optional<json::Object> action) {
    if (action && !llvm::is_contained(actions, json::Value(json::Object(*action))))
      actions.push_back(std::move(*action));
  };
  const IncludeGraph &graph = result->analysis.scan.graph;
  const std::optional<FileId> file =
      graph.find(project->workspace().nameOf(document.path).value_or(""));
  auto isAsked = [&](unsigned line) { return line >= firstLine && line <= lastLine; };
  for (const Finding &finding : file ? ArrayRef(result->findings) : ArrayRef<Finding>()) {
    if (finding.file != graph.file(*file).name) {
      if (const Route route = routeFrom(graph, *file, finding);
          !route.empty() && isAsked(graph.edge(route.front()).line))
        add(waiverAction(finding.rule, graph.edge(route.front()).line, document));
    } else if (isAsked(finding.line) && !finding.isAboutSuppression()) {
      add(repairAction(finding, document));
      add(waiverAction(finding.rule, finding.edge == NoId ? 0 : finding.line, document));
    }
  }
  return actions;
}

std::string OpenProject::describeInclude(StringRef path, unsigned line) {
  if (!result)
    return "";
  // A hover over code needs no scan.
  const IncludeGraph &graph = result->analysis.scan.graph;
  const std::optional<FileId> file = graph.find(project->workspace().nameOf(path).value_or(""));
  if (!file ||
      llvm::none_of(graph.edgesFrom(*file), [&](EdgeId id) { return graph.edge(id).line == line; }))
    return "";
  if (!scanned)
    scanned = llvm::expectedToOptional(project->scan(/*listsReads=*/true));
  return scanned ? hoverText(*scanned, graph.file(*file).name, line, options.scan.jobs) : "";
}

} // namespace layerlint::lsp
