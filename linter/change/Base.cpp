#include "change/Base.h"

#include "project/Targets.h"
#include "support/Paths.h"
#include "workspace/Renames.h"

namespace layerlint {

Expected<std::unique_ptr<Project>> openBase(const Project &project, const Revision &revision) {
  ProjectOptions options = project.options();
  const std::optional<Git> &git = project.workspace().git();
  if (!git || !llvm::is_contained(revision.extraFiles, options.config))
    return project.withRevision(revision);
  const auto renames =
      llvm::expectedToOptional(renamesSince(*git, revision.commit, project.revision()));
  for (const auto &[before, after] : renames.value_or(Renames())) {
    if (after != options.config)
      continue;
    options.config = before;
    if (options.root == folderOf(after))
      options.root = folderOf(before);
    options.allowsMissingBuild = options.scan.isCacheReadOnly = true;
    return Project::open(std::move(options), revision);
  }
  return project.withRevision(revision);
}

Expected<Analysis> analyzeBase(const Project &base, const Project &project) {
  Analysis analysis;
  if (Error error = base.scan().moveInto(analysis.scan))
    return error;
  Config config = base.config();
  // Only the groups that the file at `path` defines must match a file even when no rule needs them.
  config.path.clear();
  for (Rule &rule : config.rules)
    rule.isOptional = true;
  const RunRequest request{.workspace = base.workspace(),
                           .graph = analysis.scan.graph,
                           .config = config,
                           .isGraphComplete = analysis.scan.coverage.isComplete(),
                           .jobs = base.options().scan.jobs};
  if (!llvm::errorToBool(runRulesWithTargets(project, request).moveInto(analysis.results)))
    return analysis;
  std::erase_if(config.rules, [](const Rule &rule) {
    return std::holds_alternative<DriftOptions>(rule.options);
  });
  if (Error error = runRulesWithTargets(project, request).moveInto(analysis.results))
    return error;
  return analysis;
}

} // namespace layerlint
