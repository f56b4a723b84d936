#include "change/Check.h"

#include "baseline/ProjectBaseline.h"
#include "change/Base.h"
#include "change/BuildFiles.h"
#include "change/ChangedLines.h"
#include "support/Paths.h"

namespace layerlint {
namespace {

class Checker {
public:
  Checker(const CheckRequest &request, Change change)
      : request(request), change(std::move(change)) {}

  Expected<CheckResult> run(const ProjectOptions &options) {
    auto findBaselineFaults = [&](const Project &faulty) { return readBaseline(faulty, baseline); };
    if (Error error =
            Project::open(options, change.revision(), findBaselineFaults).moveInto(result.project))
      return error;
    const Project &project = *result.project;
    if (Error error = readBaseline(project, baseline))
      return error;
    if (Error error = project.analyze(change.isGiven()).moveInto(result.analysis))
      return error;

    coverage().maps = results().maps;
    llvm::append_range(coverage().notes, results().notes);
    llvm::append_range(coverage().problems, results().problems);
    listInputs();
    findChangedFiles();
    llvm::append_range(coverage().notes, followRenamesIfNeeded(baseline, project, result.analysis));
    if (Error error = chooseFindings())
      return error;
    sortFindings(result.findings);
    result.reviewOrder = orderByChange(project, change, result.findings);
    return std::move(result);
  }

private:
  const IncludeGraph &graph() const { return result.analysis.scan.graph; }
  Coverage &coverage() { return result.analysis.scan.coverage; }
  RuleResults &results() { return result.analysis.results; }

  Error readBaseline(const Project &project, BaselineFile &file) const {
    return request.usesBaseline ? loadBaseline(project).moveInto(file) : Error::success();
  }

  void listInputs() {
    const Project &project = *result.project;
    Strings &inputs = result.inputs = project.config().filesRead;
    inputs.push_back(project.options().config);
    if (project.snapshot().kindOf(project.baselinePath()) == EntryKind::File)
      inputs.push_back(project.baselinePath());
    llvm::append_range(inputs, results().pathsRead);
    llvm::append_range(inputs, project.buildInputs().databases);
    llvm::append_range(inputs, project.buildInputs().flagFiles);
  }

  void findChangedFiles() {
    if (!change.isGiven())
      return;
    if (const auto reason = change.reasonForFullRun(*result.project, result.inputs)) {
      coverage().notes.push_back({.cause = "every file was checked, as " + *reason});
      return;
    }
    changed = change.filesIn(*result.project, graph());
    result.changedFiles = changed->count();
  }

  /// Whether a changed file holds the finding or takes part in it. On a full run, always.
  bool concernsChange(const Finding &finding) const {
    if (!changed || (finding.participants && finding.participants->intersects(*changed)))
      return true;
    const std::optional<FileId> file = graph().find(finding.file);
    return file && changed->test(*file);
  }

  /// A changed-file run leaves these out, unless they would fail a full run. This is the one step
  /// that needs every edge of the graph.
  std::vector<Finding> staleEntries() {
    if (!coverage().isComplete() || (changed && !request.isStrict))
      return {};
    std::vector<Finding> stale =
        warnOfStaleEntries(baseline.entries, *result.project, result.analysis);
    assignFingerprints(stale);
    return stale;
  }

  /// Under `--frozen-baseline`, drops the entries that the change adds. A change to the baseline
  /// always means a full run, so there is nothing to drop otherwise.
  Error freezeBaseline() {
    if (!request.freezesBaseline || changed || !change.hasBase())
      return Error::success();
    Expected<Revision> revision = change.base();
    if (!revision)
      return revision.takeError();
    const std::optional<std::unique_ptr<Project>> base =
        llvm::expectedToOptional(openBase(*result.project, *revision));
    if (!base) // A base whose config is broken runs no rule, so every entry is of a new one.
      return revision->readFailure();
    return restrictToBase(baseline.entries, **base, *result.project, result.analysis)
        .moveInto(baseline.entries);
  }

  Error chooseFindings() {
    // The findings that would fail a full run, but in which no changed file takes part.
    std::vector<Finding> unrelated;
    (changed ? unrelated : result.findings) = staleEntries();
    if (Error error = freezeBaseline())
      return error;

    for (const Finding &finding : results().waived)
      result.waived[finding.rule] += concernsChange(finding) ? 1 : 0;
    FindingFilter known(baseline.entries, &graph());
    for (Finding &finding : std::exchange(results().findings, {})) {
      const bool isRelated = concernsChange(finding);
      if (known.hides(finding))
        result.baselined[finding.rule] += isRelated ? 1 : 0;
      else
        (isRelated ? result.findings : unrelated).push_back(std::move(finding));
    }
    if (unrelated.empty() || !change.hasBase())
      return Error::success();
    return addThoseNewSinceBase(std::move(unrelated));
  }

  /// A change can cause a finding in which no changed file takes part: a new header shadows an
  /// allowed one, or a macro turns an include on. Judging the base tells it from an old one.
  Error addThoseNewSinceBase(std::vector<Finding> candidates) {
    if (const std::optional<std::string> input =
            changedInputOfBuild(result.project->workspace(), change.paths())) {
      coverage().notes.push_back(
          {.cause = "every finding is shown, as " + *input + " has changed and the build uses it"});
      std::ranges::move(candidates, std::back_inserter(result.findings));
      return Error::success();
    }
    Expected<Revision> revision = change.base();
    if (!revision)
      return revision.takeError();
    const bool hasStaleEntries = llvm::any_of(
        candidates, [](const Finding &finding) { return finding.kind == FindingKind::Baseline; });
    FindingSet shownInBase;
    if (Error error = findingsShownIn(*revision, hasStaleEntries).moveInto(shownInBase))
      coverage().notes.push_back(
          {.cause = "every finding is shown, as the base revision cannot be checked: " +
                    causeOf(std::move(error))});
    FindingFilter old(shownInBase, &graph(), "the base revision");
    for (Finding &finding : candidates)
      if (!old.hides(finding))
        result.findings.push_back(std::move(finding));
    return revision->readFailure();
  }

  /// What a full run on the base shows. It has today's config and baseline, since a change to
  /// either means a full run.
  Expected<FindingSet> findingsShownIn(const Revision &revision, bool wantsStaleEntries) const {
    Expected<std::unique_ptr<Project>> base = openBase(*result.project, revision);
    if (!base)
      return base.takeError();
    Expected<Analysis> analysis = analyzeBase(**base, *result.project);
    if (!analysis)
      return analysis.takeError();
    // An entry may follow a rename in the base, and no longer once the change reuses the old name.
    BaselineFile file;
    if (Error error = readBaseline(*result.project, file))
      return error;
    followRenamesIfNeeded(file, **base, *analysis);

    std::vector<Finding> shown;
    if (wantsStaleEntries && analysis->scan.coverage.isComplete())
      shown = warnOfStaleEntries(file.entries, **base, *analysis);
    FindingFilter known(file.entries, &analysis->scan.graph);
    for (Finding &finding : analysis->results.findings)
      if (!known.covers(finding))
        shown.push_back(std::move(finding));
    return setOf(&analysis->scan.graph, shown);
  }

  const CheckRequest &request;
  const Change change;
  BaselineFile baseline;
  /// Unset on a full run.
  std::optional<FileSet> changed;
  CheckResult result;
};

} // namespace

Expected<CheckResult> checkProject(const ProjectOptions &options, const CheckRequest &request,
                                   const Snapshot &disk) {
  Expected<Change> change = Change::of(request.scope, options.root, disk);
  if (!change)
    return change.takeError();
  return Checker(request, std::move(*change)).run(options);
}

} // namespace layerlint
