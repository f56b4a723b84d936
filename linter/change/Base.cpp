#include "change/Base.h"

#include "baseline/ProjectBaseline.h"
#include "project/Targets.h"
#include "support/Limits.h"
#include "support/Paths.h"

namespace layerlint {
namespace {

/// `revision` with today's config files, and the documents of today's rules that it lacks. `base`
/// says where the config and the root are in it.
Expected<Revision> withTodaysRules(Revision revision, const Project &base, const Project &project,
                                   const Analysis &analysis) {
  llvm::StringSet<> borrowed;
  borrowed.insert(analysis.results.pathsRead.begin(), analysis.results.pathsRead.end());
  for (const std::string &path : project.config().filesRead) {
    Expected<StringRef> text = project.snapshot().read(path, limits::SourceBytes);
    if (!text)
      return text.takeError();
    const std::optional<StringRef> name = pathBelow(project.options().root, path);
    std::string place = name ? joinPath(base.options().root, *name) : path;
    if (path == project.options().config)
      place = base.options().config;
    revision.snapshot.setFile(place, text->str());
    borrowed.insert(place);
  }
  std::erase_if(revision.extraFiles,
                [&](const std::string &path) { return borrowed.contains(path); });
  return revision;
}

bool hasSameConfig(const Project &base, const Project &project) {
  auto textIn = [](const Project &one, StringRef path) {
    return llvm::expectedToOptional(one.snapshot().read(path, limits::SourceBytes));
  };
  return base.config().filesRead == project.config().filesRead &&
         llvm::all_of(project.config().filesRead,
                      [&](StringRef path) { return textIn(base, path) == textIn(project, path); });
}

/// `own` is the base under its own config, or null if that is broken.
Expected<FindingSet> findingsByTodaysRules(const Revision &revision, const Project *own,
                                           const Project &project, const Analysis &analysis) {
  std::unique_ptr<Project> edited;
  if (own == nullptr || !hasSameConfig(*own, project)) {
    const Project &base = own != nullptr ? *own : project;
    Expected<Revision> withRules = withTodaysRules(revision, base, project, analysis);
    if (!withRules)
      return withRules.takeError();
    if (Error error = base.withRevision(std::move(*withRules)).moveInto(edited))
      return error;
  }
  Expected<Analysis> ofBase = analyzeBase(edited ? *edited : *own, project);
  if (!ofBase)
    return ofBase.takeError();
  return setOf(&ofBase->scan.graph, ofBase->results.findings);
}

/// What a baseline file allows of today's findings.
FindingSet allowedBy(BaselineFile file, const Project &project, const Analysis &analysis) {
  followRenamesIfNeeded(file, project, analysis);
  return FindingFilter(file.entries, &analysis.scan.graph).restatedFor(analysis.results.findings);
}

} // namespace

Expected<std::unique_ptr<Project>> openBase(const Project &project, const Revision &revision) {
  ProjectOptions options = project.options();
  const std::optional<Git> git = Git::at(revision.repository);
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

Expected<FindingSet> findingsAlsoInBase(const Change &change, const Project &project,
                                        const Analysis &analysis) {
  Expected<Revision> revision = change.base();
  if (!revision)
    return revision.takeError();
  Expected<Renames> renames =
      renamesSince(*Git::at(revision->repository), revision->commit, project.revision());
  if (!renames)
    return renames.takeError();
  const llvm::StringMap<std::string> newNames = storedNamesOf(*renames, project);
  const std::unique_ptr<Project> own =
      llvm::expectedToOptional(openBase(project, *revision)).value_or(nullptr);
  FindingSet inBase;
  if (Error error = findingsByTodaysRules(*revision, own.get(), project, analysis).moveInto(inBase))
    return llvm::joinErrors(failure("--frozen-baseline cannot judge the base revision"),
                            std::move(error));
  inBase = withRenames(std::move(inBase), newNames, project.config());
  if (!own)
    return inBase;

  // The base is judged with today's build, so it can seem to have a finding that a change to the
  // build caused, and to lack that of a file which has left its target or the folder that a rule
  // names. Its own baseline settles both.
  BaselineFile file = llvm::expectedToOptional(loadBaseline(*own)).value_or(BaselineFile());
  const Baseline stored =
      std::exchange(file.entries, withRenames(file.entries, newNames, project.config()));
  const FindingSet listed = allowedBy(file, project, analysis);
  file.entries = subtract(file.entries, stored);
  const bool mayBuildDiffer = change.mayAffectBuild(project);
  if (!mayBuildDiffer && hasSameConfig(*own, project))
    std::erase_if(file.entries, [&](const auto &item) {
      return llvm::none_of(project.config().rules, [&](const Rule &rule) {
        return rule.id == item.first.rule && usesTargets(rule, project.config());
      });
    });
  // Code may be a template or a generator too.
  const IncludeGraph &graph = analysis.scan.graph;
  const bool mayGenerateOtherCode =
      change.hasCode() &&
      (llvm::any_of(graph.files(), std::mem_fn(&File::isGenerated)) ||
       llvm::any_of(graph.edges(), [](const Edge &edge) { return !edge.otherName.empty(); }));
  const FindingSet doubtful = entriesWhere(inBase, [&](const FindingKey &key, const auto &) {
    return (mayBuildDiffer || mayGenerateOtherCode) && own->config().runsRule(key.rule);
  });
  return unite(subtract(inBase, subtract(doubtful, listed)), allowedBy(file, project, analysis));
}

} // namespace layerlint
