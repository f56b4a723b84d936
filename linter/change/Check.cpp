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

  Expected<CheckResult> run(const ProjectOptions &options, std::shared_ptr<Scanner> scanner) {
    auto findBaselineFaults = [&](const Project &faulty) { return readBaseline(faulty, baseline); };
    if (Error error =
            Project::open(options, change.revision(), findBaselineFaults, std::move(scanner))
                .moveInto(result.project))
      return error;
    const Project &project = *result.project;
    if (Error error = readBaseline(project, baseline))
      return error;
    if (Error error = analyze())
      return error;

    coverage().maps = results().maps;
    llvm::append_range(coverage().notes, results().notes);
    llvm::append_range(coverage().problems, results().problems);
    llvm::append_range(coverage().notes, notes);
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

  bool usesKeptFindings() const {
    return !request.needsWholeGraph && !result.project->options().scan.cacheFolder.empty();
  }

  /// Gets the findings and the stale entries, and saves both in the cache.
  Error analyze() {
    const Project &project = *result.project;
    if (Error error = (usesKeptFindings() ? project.findings() : project.analyze(change.isGiven()))
                          .moveInto(result.analysis))
      return error;
    listInputs();
    findChangedFiles();
    llvm::append_range(notes, followRenamesIfNeeded(baseline, project, result.analysis));
    if (Error error = findStaleEntries())
      return error;
    project.save();
    return Error::success();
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
      notes.push_back({.cause = "every file was checked, as " + *reason});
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
  /// that needs every edge of the graph, so its result is kept with the findings.
  Error findStaleEntries() {
    if (baseline.entries.empty() || !coverage().isComplete() || !results().problems.empty() ||
        (changed && !request.isStrict))
      return Error::success();
    const Project &project = *result.project;
    Analysis &analysis = result.analysis;
    // Only the work tree's are kept, since renames differ between revisions.
    const bool isKept = usesKeptFindings() && project.revision().kind == Revision::Kind::WorkTree;
    if (isKept && analysis.hasStaleEntries) {
      stale = analysis.staleEntries;
      return Error::success();
    }
    if (graph().isPartial())
      if (Error error = project.analyze(/*recordsParticipants=*/true).moveInto(analysis))
        return error;
    stale = warnOfStaleEntries(baseline.entries, project, analysis);
    assignFingerprints(stale);
    if (isKept) {
      analysis.staleEntries = stale;
      analysis.hasStaleEntries = true;
      project.keep(analysis);
    }
    return Error::success();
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
    (changed ? unrelated : result.findings) = std::move(stale);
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
  std::vector<Finding> stale;
  std::vector<Problem> notes;
  CheckResult result;
};

} // namespace

Expected<CheckResult> checkProject(const ProjectOptions &options, const CheckRequest &request) {
  std::shared_ptr<Scanner> scanner = makeScanner(options);
  Expected<Change> change = Change::of(request.scope, options.root, Snapshot());
  if (!change)
    return change.takeError();
  return Checker(request, std::move(*change)).run(options, std::move(scanner));
}

} // namespace layerlint
