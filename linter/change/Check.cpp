#include "change/Check.h"

#include "baseline/ProjectBaseline.h"
#include "baseline/Pruning.h"
#include "change/Base.h"
#include "change/ChangedLines.h"
#include "graph/GraphBuilder.h"
#include "support/Paths.h"

namespace layerlint {
namespace {

class Checker {
public:
  /// If `earlier` is given, only the findings that it has too are shown.
  Checker(const CheckRequest &request, Change change, const CheckResult *earlier)
      : request(request), change(std::move(change)), earlier(earlier) {}

  Expected<CheckResult> run(const ProjectOptions &options,
                            const std::shared_ptr<Scanner> &scanner) {
    Error error = openAndAnalyze(options, scanner);
    if (change.isOnlyProse() && (error || !includesChangedFile()))
      if (std::optional<CheckResult> harmless = resultIfHarmless(options, scanner)) {
        llvm::consumeError(std::move(error));
        return std::move(*harmless);
      }
    if (error)
      return error;
    return finish();
  }

  Expected<CheckResult> run(std::shared_ptr<Project> project) {
    result.project = std::move(project);
    recordsParticipants = true;
    if (Error error = analyze())
      return error;
    return finish();
  }

private:
  const IncludeGraph &graph() const { return result.analysis.scan.graph; }
  Coverage &coverage() { return result.analysis.scan.coverage; }
  RuleResults &results() { return result.analysis.results; }

  Expected<CheckResult> finish() {
    coverage().maps = results().maps;
    llvm::append_range(coverage().notes, results().notes);
    llvm::append_range(coverage().problems, results().problems);
    llvm::append_range(coverage().notes, notes);
    if (Error trouble = chooseFindings())
      return trouble;
    if (earlier != nullptr) {
      const FindingSet shown = setOf(nullptr, earlier->findings);
      FindingFilter filter(shown, nullptr);
      std::erase_if(result.findings,
                    [&](const Finding &finding) { return !filter.lists(finding); });
    }
    sortFindings(result.findings);
    result.reviewOrder = orderByChange(*result.project, change, result.findings);
    return std::move(result);
  }

  Error openAndAnalyze(const ProjectOptions &options, const std::shared_ptr<Scanner> &scanner) {
    auto findBaselineFaults = [&](const Project &faulty) { return readBaseline(faulty, baseline); };
    if (Error error = Project::open(options, change.revision(), findBaselineFaults, scanner)
                          .moveInto(result.project))
      return error;
    // Without a cache, nothing would read them.
    keepsFindings = !request.needsWholeGraph && !options.scan.cacheFolder.empty();
    return analyze();
  }

  /// Whether an `#include` names a changed file, or one that the change deletes.
  bool includesChangedFile() {
    llvm::StringSet<> missing;
    for (const Problem &problem : coverage().problems)
      missing.insert(baseName(problem.missingHeader));
    return !change.filesIn(*result.project, graph()).empty() ||
           llvm::any_of(change.paths(), [&](const PathChange &one) {
             return missing.contains(baseName(one.path));
           });
  }

  /// A change to prose passes even if the build is missing or out of date.
  std::optional<CheckResult> resultIfHarmless(ProjectOptions options,
                                              const std::shared_ptr<Scanner> &scanner) const {
    options.allowsMissingBuild = true;
    CheckResult empty{.changedFiles = 0};
    if (llvm::errorToBool(
            Project::open(options, change.revision(), nullptr, scanner).moveInto(empty.project)) ||
        !change.isHarmlessTo(*empty.project))
      return std::nullopt;
    empty.analysis.scan.graph = GraphBuilder().finish();
    empty.analysis.scan.coverage.notes.push_back(
        {.cause = "nothing is reported, as only prose or pictures have changed"});
    return empty;
  }

  Error readBaseline(const Project &project, BaselineFile &file) const {
    return request.usesBaseline ? loadBaseline(project).moveInto(file) : Error::success();
  }

  /// Gets the findings and the stale entries, and saves both in the cache.
  Error analyze() {
    const Project &project = *result.project;
    if (Error error = readBaseline(project, baseline))
      return error;
    if (Error error = (keepsFindings ? project.findings() : project.analyze(recordsParticipants))
                          .moveInto(result.analysis))
      return error;
    findChangedFiles();
    llvm::append_range(notes, followRenamesIfNeeded(baseline, project, result.analysis));
    if (Error error = findStaleEntries())
      return error;
    project.save();
    return Error::success();
  }

  /// The files besides the code that the result depends on.
  Strings listInputs() {
    const Project &project = *result.project;
    Strings inputs = project.config().filesRead;
    inputs.push_back(project.options().config);
    if (project.snapshot().kindOf(project.baselinePath()) == EntryKind::File)
      inputs.push_back(project.baselinePath());
    llvm::append_range(inputs, results().pathsRead);
    llvm::append_range(inputs, project.buildInputs().databases);
    llvm::append_range(inputs, project.buildInputs().flagFiles);
    return inputs;
  }

  void findChangedFiles() {
    if (!change.isGiven())
      return;
    if (const auto reason = change.reasonForFullRun(*result.project, listInputs())) {
      notes.push_back({.cause = "every file was checked, as " + *reason});
      return;
    }
    changed = change.filesIn(*result.project, graph());
    result.changedFiles = changed->count();
  }

  /// Whether one of `files` holds the finding or is among its participants.
  bool takesPart(const FileSet &files, const Finding &finding) const {
    const std::optional<FileId> file = graph().find(finding.file);
    return (file && files.test(*file)) ||
           (finding.participants && finding.participants->intersects(files));
  }

  bool concernsChange(const Finding &finding) const {
    return !changed || takesPart(*changed, finding);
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
    const bool isKept = keepsFindings && project.revision().kind == Revision::Kind::WorkTree;
    if (isKept && analysis.hasStaleEntries) {
      stale = analysis.staleEntries;
      return Error::success();
    }
    if (graph().isPartial() &&
        !subtract(baseline.entries, entriesMatchedBy(graph(), results().findings)).empty())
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

  Error chooseFindings() {
    // The findings that would fail a full run, but in which no changed file takes part.
    std::vector<Finding> unrelated;
    (changed ? unrelated : result.findings) = std::move(stale);
    const bool isFrozen = request.freezesBaseline && change.hasBase() && !baseline.entries.empty();
    FindingSet inBase;
    if (isFrozen)
      if (Error error =
              findingsAlsoInBase(change, *result.project, result.analysis).moveInto(inBase))
        return error;

    for (const Finding &finding : results().waived)
      result.waived[finding.rule] += concernsChange(finding) ? 1 : 0;
    FindingFilter known(baseline.entries, &graph()), old(inBase, &graph(), "the base revision");
    for (Finding &finding : std::exchange(results().findings, {})) {
      const bool isRelated = concernsChange(finding);
      if (!known.hides(finding)) {
        (isRelated ? result.findings : unrelated).push_back(std::move(finding));
      } else if (isFrozen && !old.hides(finding)) {
        finding.notes.emplace_back(
            "under --frozen-baseline, an entry hides only what the base revision has too");
        result.findings.push_back(std::move(finding));
      } else {
        result.baselined[finding.rule] += isRelated ? 1 : 0;
      }
    }
    if (unrelated.empty() || !change.hasBase())
      return Error::success();
    return addThoseNewSinceBase(std::move(unrelated));
  }

  /// The files that a build wrote, in its own folder or where git ignores them.
  FileSet generatedFiles() const {
    llvm::StringSet<> ignored;
    for (const std::string &path : result.project->revision().ignoredPaths.value_or(Strings()))
      if (!pathBelow(path, result.project->options().root))
        ignored.insert(path);
    FileSet files;
    for (const FileId id : graph().fileIds()) {
      const File &file = graph().file(id);
      bool isIgnored = false;
      for (StringRef path = file.path; !isIgnored && isAbsolute(path) && hasParent(path);
           path = folderOf(path))
        isIgnored = ignored.contains(path);
      if (!file.isMissing && (isIgnored || file.isGenerated()))
        files.set(id);
    }
    return files;
  }

  /// Whether a generated file lies on the finding's route, or may hold the macro that turns one of
  /// its lines on. git has no earlier version of such a file, so the base would have the finding
  /// too.
  bool dependsOn(const FileSet &generated, const Finding &finding) const {
    auto dependsOnMacro = [&](EdgeId id) {
      const Edge &edge = graph().edge(id);
      return edge.evidence != Evidence::Inactive && (edge.isConditional() || edge.computed);
    };
    return takesPart(generated, finding) ||
           (!generated.empty() && llvm::any_of(edgesOf(finding), dependsOnMacro));
  }

  /// A change can cause a finding in which no changed file takes part: a new header shadows an
  /// allowed one, or a macro turns an include on. Judging the base tells it from an old one.
  Error addThoseNewSinceBase(std::vector<Finding> candidates) {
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
    const FileSet generated = generatedFiles();
    ExtentMaker maker(&graph());
    for (Finding &finding : candidates)
      if (maker.extentOf(finding).via.starts_with(BuildPrefix) || dependsOn(generated, finding) ||
          !old.hides(finding))
        result.findings.push_back(std::move(finding));
    return revision->readFailure();
  }

  /// What a full run on the base shows. It has today's config and baseline, since a change to
  /// either means a full run.
  Expected<FindingSet> findingsShownIn(const Revision &revision, bool wantsStaleEntries) const {
    Expected<std::unique_ptr<Project>> base = openBase(*result.project, revision);
    if (!base)
      return base.takeError();
    // Stale entries need the whole graph.
    std::optional<Analysis> analysis = wantsStaleEntries ? std::nullopt : (*base)->keptFindings();
    if (!analysis)
      if (Error error = analyzeBase(**base, *result.project).moveInto(analysis))
        return error;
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
  const CheckResult *earlier;
  bool keepsFindings = false, recordsParticipants = change.isGiven();
  BaselineFile baseline;
  /// Unset on a full run.
  std::optional<FileSet> changed;
  std::vector<Finding> stale;
  std::vector<Problem> notes;
  CheckResult result;
};

} // namespace

Expected<CheckResult> checkProject(const ProjectOptions &options, const CheckRequest &request) {
  const std::shared_ptr<Scanner> scanner = makeScanner(options);
  std::optional<CheckResult> result;
  for (Scope scope = request.scope;; scope.otherBases.pop_back()) {
    Expected<Change> change = Change::of(scope, options.root, Snapshot());
    if (!change)
      return change.takeError();
    if (Error error = Checker(request, std::move(*change), result ? &*result : nullptr)
                          .run(options, scanner)
                          .moveInto(result))
      return error;
    if (result->findings.empty() || scope.otherBases.empty())
      return std::move(*result);
    scope.since = scope.otherBases.back();
  }
}

Expected<CheckResult> checkOpenProject(const std::shared_ptr<Project> &project,
                                       std::optional<CheckResult> last) {
  if (last && project->refresh(last->analysis, last->findings))
    return std::move(*last);
  last.reset();
  const CheckRequest request;
  Expected<Change> change = Change::of(request.scope, project->options().root, Snapshot());
  if (!change)
    return change.takeError();
  Expected<CheckResult> result = Checker(request, std::move(*change), nullptr).run(project);
  if (result)
    project->noteAnalysisIsHeld();
  return result;
}

} // namespace layerlint
