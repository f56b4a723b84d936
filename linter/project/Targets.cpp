#include "project/Targets.h"

#include "commands/cmake/TargetsFile.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {
namespace {

bool needsTargets(const Rule &rule) {
  return rule.severity != Severity::Off &&
         (std::holds_alternative<LinksOptions>(rule.options) ||
          llvm::any_of(rule.selectors(), [](const Selector *s) { return hasTargetPattern(*s); }));
}

bool hasTargetGroup(const Config &config) {
  return llvm::any_of(config.groups, [](const GroupDefinition &group) {
    return hasTargetPattern(*group.selector);
  });
}

/// Runs the rules that need no targets, and reports `whyNot` as a problem.
Expected<RuleResults> runOtherRules(const RunRequest &request, Error whyNot) {
  Problem problem;
  llvm::handleAllErrors(std::move(whyNot), [&](const InputError &error) {
    problem = {.cause = "the rules that need CMake's targets were skipped: " + error.cause,
               .help = error.help};
  });
  Config reduced = request.config;
  for (Rule &rule : reduced.rules)
    if (needsTargets(rule))
      rule.severity = Severity::Off;
  Expected<RuleResults> results = runRules({.workspace = request.workspace,
                                            .graph = request.graph,
                                            .config = reduced,
                                            .recordsParticipants = request.recordsParticipants,
                                            .isGraphComplete = false,
                                            .jobs = request.jobs});
  if (results)
    results->problems.push_back(std::move(problem));
  return results;
}

} // namespace

bool usesTargets(const Rule &rule, const Config &config) {
  const auto *drift = std::get_if<DriftOptions>(&rule.options);
  return needsTargets(rule) || (drift != nullptr && drift->diagram && hasTargetGroup(config));
}

Expected<std::unique_ptr<TargetModel>> loadTargets(const Project &project,
                                                   const IncludeGraph &graph) {
  Expected<CMakeTargets> targets =
      readCMakeTargets(project.snapshot(), project.buildInputs().databases);
  if (!targets)
    return targets.takeError();
  return TargetModel::build(std::move(*targets), graph);
}

Expected<RuleResults> runRulesWithTargets(const Project &project, RunRequest request) {
  if (!hasTargetGroup(request.config) && llvm::none_of(request.config.rules, needsTargets))
    return runRules(request);
  Expected<std::unique_ptr<TargetModel>> model = loadTargets(project, request.graph);
  if (!model && project.options().allowsMissingBuild)
    return runOtherRules(request, model.takeError());
  if (!model)
    return model.takeError();
  request.targets = model->get();
  Expected<RuleResults> results = runRules(request);
  if (results) {
    llvm::append_range(results->pathsRead, request.targets->targets.files);
    llvm::append_range(results->pathsRead, request.targets->targets.cmakeFiles);
    for (const std::string &path : request.targets->targets.differingFiles)
      results->problems.push_back(
          {.file = project.workspace().nameOf(path).value_or(path),
           .cause = "the build was configured from another version of this file, so the recorded "
                    "links may not be this revision's",
           .help = "stage this file's changes, or check the revision out and configure it"});
  }
  return results;
}

} // namespace layerlint
