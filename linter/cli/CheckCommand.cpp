#include "cli/ChangedFiles.h"
#include "cli/Commands.h"
#include "cli/Depfile.h"
#include "findings/Ratchet.h"
#include "report/Outcome.h"
#include "support/AtomicFile.h"
#include "support/Paths.h"

#include <llvm/Support/FileSystem.h>

namespace layerlint {
namespace {

class CheckRun {
public:
  explicit CheckRun(Invocation &invocation)
      : invocation(invocation), options(invocation.arguments.check) {}

  Expected<ExitCode> run() {
    if (Error error = prepare())
      return error;
    Expected<ScanResult> scanned = invocation.scan();
    if (!scanned)
      return scanned.takeError();
    changed = changes.bitsFor(invocation.workspace, scanned->graph);
    Expected<Judgement> judgement = invocation.judge(*scanned, changed);
    if (!judgement)
      return judgement.takeError();

    Strings inputs = inputsBesidesCode(*judgement);
    widenIfNeeded(inputs);
    const Report report = makeReport(*scanned, std::move(*judgement));
    if (Error error = publish(report))
      return error;
    const ExitCode exitCode = exitCodeOf(report);
    llvm::append_range(inputs, scanned->pathsRead);
    if (Error error = informBuildSystem(exitCode, std::move(inputs)))
      return error;
    return exitCode;
  }

private:
  Error prepare() {
    // The stamp of an earlier pass must not outlive a run that fails in any way.
    if (options.stamp)
      if (const std::error_code code = llvm::sys::fs::remove(invocation.fromHere(*options.stamp)))
        return errorAt({invocation.fromHere(*options.stamp)},
                       "the stamp cannot be removed: " + code.message());
    if (Error error = ChangedFiles::collect(invocation).moveInto(changes))
      return error;
    ErrorList errors;
    invocation.loadConfig(/*needsRules=*/true, errors);
    changes.hideUntrackedBaseline(invocation);
    if (!options.skipsBaseline && !invocation.location.config.empty())
      errors.add(invocation.loadBaseline().moveInto(baseline));
    if (!errors.empty())
      return errors.take();
    return changes.hideUntracked(invocation);
  }

  Strings inputsBesidesCode(const Judgement &judgement) const {
    Strings inputs = invocation.config.filesRead;
    inputs.push_back(invocation.location.config);
    if (invocation.workspace.snapshot().kindOf(invocation.baselinePath()) == EntryKind::File)
      inputs.push_back(invocation.baselinePath());
    llvm::append_range(inputs, judgement.pathsRead);
    return inputs;
  }

  void widenIfNeeded(Strings inputs) {
    if (!changes.isGiven())
      return;
    // The scan has just done this without fault.
    if (auto build =
            expectedToOptional(findBuildInputs(invocation.workspace, invocation.buildRequest()))) {
      llvm::append_range(inputs, build->databases);
      llvm::append_range(inputs, build->flagFiles);
    }
    fullRunReason = changes.reasonForFullRun(invocation, inputs);
    if (fullRunReason)
      changed.clear();
  }

  bool isShown(const IncludeGraph &graph, const Finding &finding) const {
    if (changed.empty() || finding.touchesChange)
      return true;
    const std::optional<FileId> file = graph.find(finding.file);
    return file && changed.test(*file);
  }

  Report makeReport(ScanResult &scanned, Judgement judgement) const {
    const IncludeGraph &graph = scanned.graph;
    Report report{.graph = graph,
                  .snapshot = invocation.workspace.snapshot(),
                  .folders = invocation.folders(),
                  .version = layerlintVersion().str(),
                  .coverage = std::move(scanned.coverage),
                  .undecided = std::move(judgement.undecided),
                  .groups = std::move(judgement.groups),
                  .isStrict = options.isStrict,
                  .isVerbose = invocation.arguments.isVerbose};
    report.coverage.maps = judgement.maps;
    llvm::append_range(report.coverage.notes, judgement.notes);
    if (fullRunReason)
      report.coverage.notes.push_back({.cause = "every file was checked, as " + *fullRunReason});
    if (!changed.empty())
      report.changedFiles = changed.count();
    else if (report.coverage.isComplete())
      report.findings = staleEntries(baseline, judgement.findings,
                                     relativePath(report.folders.root, invocation.baselinePath()));
    assignFingerprints(report.findings);

    llvm::StringMap<size_t> baselined, waived;
    for (const Finding &finding : judgement.waived)
      waived[finding.rule] += isShown(graph, finding) ? 1 : 0;
    for (Finding &finding : judgement.findings) {
      if (!isShown(graph, finding))
        continue;
      if (isKnown(baseline, graph, finding))
        ++baselined[finding.rule];
      else
        report.findings.push_back(std::move(finding));
    }
    sortFindings(report.findings);

    for (const Rule &rule : invocation.config.rules)
      if (rule.severity != Severity::Off)
        report.rules.push_back({rule.id, rule.description(), rule.why,
                                rule.severity == Severity::Warning, baselined[rule.id],
                                waived[rule.id]});
    if (report.rules.empty())
      report.coverage.notes.push_back({.cause = "every rule is off"});
    return report;
  }

  /// Files come first, since a closed pipe should not cost CI its reports.
  Error publish(const Report &report) const {
    ErrorList errors;
    for (const ReportFile &file : options.reports)
      errors.add(
          writeOutput(invocation.fromHere(file.path), renderReport(report, file.format, false)));
    errors.add(invocation.terminal.print(
        renderReport(report, options.format, invocation.terminal.coloursOutput())));
    if (options.format != ReportFormat::Text)
      invocation.explainCoverage(report.coverage);
    return errors.take();
  }

  static ExitCode exitCodeOf(const Report &report) {
    const report::RunVerdict verdict = report::Outcome(report).verdict;
    if (verdict == report::RunVerdict::Failed)
      return ExitCode::Findings;
    return verdict == report::RunVerdict::Passed ? ExitCode::Clean : ExitCode::Incomplete;
  }

  Error informBuildSystem(ExitCode exitCode, Strings inputs) const {
    if (options.depfile)
      if (Error error = writeOutput(invocation.fromHere(*options.depfile),
                                    formatDepfile(*options.stamp, std::move(inputs))))
        return error;
    if (options.stamp && exitCode == ExitCode::Clean)
      return writeOutput(invocation.fromHere(*options.stamp), "");
    return Error::success();
  }

  Invocation &invocation;
  const CheckOptions &options;
  ChangedFiles changes;
  Baseline baseline;
  /// Empty on a full run.
  llvm::BitVector changed;
  std::optional<std::string> fullRunReason;
};

} // namespace

Expected<ExitCode> runCheck(Invocation &invocation) { return CheckRun(invocation).run(); }

} // namespace layerlint
