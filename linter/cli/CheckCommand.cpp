#include "change/Check.h"
#include "cli/Commands.h"
#include "cli/Depfile.h"
#include "report/CostReport.h"
#include "report/RunSummary.h"
#include "support/AtomicFile.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/BuryPointer.h>
#include <llvm/Support/FileSystem.h>

namespace layerlint {
namespace {

/// The stamp of an earlier pass must not outlive a run that fails in any way.
Error removeStamp(const Invocation &invocation) {
  const std::optional<std::string> &stamp = invocation.arguments.check.stamp;
  if (stamp)
    if (const std::error_code code = llvm::sys::fs::remove(invocation.absolute(*stamp)))
      return errorAt({invocation.absolute(*stamp)},
                     "the stamp cannot be removed: " + code.message());
  return Error::success();
}

/// Moves most of `result` into the report, which refers to its graph and its snapshot.
Report makeReport(const Invocation &invocation, CheckResult &result) {
  ScanResult &scan = result.analysis.scan;
  RuleResults &results = result.analysis.results;
  Report report{.graph = scan.graph,
                .snapshot = result.project->snapshot(),
                .folders = invocation.folders(),
                .version = layerlintVersion().str(),
                .findings = std::move(result.findings),
                .coverage = std::move(scan.coverage),
                .undecided = std::move(results.undecided),
                .groups = std::move(results.groups),
                .changedFiles = result.changedFiles,
                .reviewOrder = std::move(result.reviewOrder),
                .isStrict = invocation.arguments.check.isStrict,
                .allowsIncomplete = invocation.arguments.check.allowsIncomplete,
                .isVerbose = invocation.arguments.isVerbose};
  for (const Rule &rule : result.project->config().rules)
    if (rule.severity != Severity::Off)
      report.rules.push_back({rule.id, rule.description(), rule.why,
                              rule.severity == Severity::Warning, result.baselined.lookup(rule.id),
                              result.waived.lookup(rule.id)});
  if (report.rules.empty())
    report.coverage.notes.push_back({.cause = "every rule is off"});
  return report;
}

ExitCode exitCodeOf(const Report &report) {
  const report::RunVerdict verdict = report::RunSummary(report).verdict;
  if (verdict == report::RunVerdict::Failed)
    return ExitCode::Findings;
  return verdict == report::RunVerdict::Passed ? ExitCode::Clean : ExitCode::Incomplete;
}

/// Sends each output to where the arguments say, and returns the exit code.
Expected<ExitCode> deliver(Invocation &invocation, const Project &project, const Report &report) {
  const CheckOptions &options = invocation.arguments.check;
  Terminal &terminal = invocation.terminal;
  // Files are written first, so that CI gets its reports even if standard output is a closed pipe.
  ErrorList errors;
  for (const ReportFile &file : options.reports)
    errors.add(writeOutput(invocation.absolute(file.path), [&](llvm::raw_ostream &out) {
      writeReport(out, report, file.format, /*useColour=*/false);
    }));
  const ExitCode exitCode = exitCodeOf(report);
  if (invocation.heldVerdict && exitCode == ExitCode::Clean && options.format == ReportFormat::Text)
    invocation.heldVerdict = "layerlint passed: " + report::RunSummary(report).reason + "\n";
  else
    errors.add(terminal.print([&](llvm::raw_ostream &out) {
      writeReport(out, report, options.format, terminal.coloursOutput());
    }));
  if (options.format != ReportFormat::Text)
    invocation.printProblems(report.coverage);
  if (options.depfile && errors.empty())
    errors.add(writeOutput(
        invocation.absolute(*options.depfile),
        formatDepfile(internalPath(*options.stamp), project.pathsRead(report.coverage))));
  if (options.stamp && errors.empty() && exitCode == ExitCode::Clean)
    errors.add(writeOutput(invocation.absolute(*options.stamp), ""));
  if (!errors.empty())
    return errors.take();
  return exitCode;
}

bool writesHtml(const CheckOptions &options) {
  return options.format == ReportFormat::Html ||
         llvm::any_of(options.reports,
                      [](const ReportFile &file) { return file.format == ReportFormat::Html; });
}

} // namespace

Scope scopeInArguments(const Invocation &invocation) {
  const CheckOptions &options = invocation.arguments.check;
  Scope scope{.isStaged = options.isStaged, .since = options.since, .revision = options.revision};
  for (const std::string &file : options.files)
    scope.files.push_back(invocation.absolute(file));
  return scope;
}

Expected<ExitCode> runCheck(Invocation &invocation) {
  const CheckOptions &options = invocation.arguments.check;
  if (options.freezesBaseline && !options.isStaged && !options.since)
    return failure("--frozen-baseline needs --staged or --since",
                   "it compares the baseline with the one before a change");
  return runCheckOn(invocation, scopeInArguments(invocation));
}

Expected<ExitCode> runCheckOn(Invocation &invocation, Scope scope, bool isLastRun) {
  const CheckOptions &options = invocation.arguments.check;
  if (Error error = removeStamp(invocation))
    return error;
  invocation.options.allowsMissingBuild = options.allowsIncomplete;
  invocation.options.scan.listsReads = writesHtml(options);
  // The HTML page draws the whole graph, and `--verbose` reports on the work that was done.
  const CheckRequest request{.scope = std::move(scope),
                             .usesBaseline = !options.skipsBaseline,
                             .freezesBaseline = options.freezesBaseline,
                             .isStrict = options.isStrict,
                             .needsWholeGraph =
                                 writesHtml(options) || invocation.arguments.isVerbose};
  Expected<CheckResult> result = checkProject(invocation.options, request);
  if (!result)
    return result.takeError();
  invocation.printStatistics(result->analysis.scan.statistics);
  // The process ends after this command, and freeing a large graph takes a noticeable time.
  const auto skipFreeing = llvm::make_scope_exit([&] {
    if (isLastRun)
      llvm::BuryPointer(std::make_unique<CheckResult>(std::move(*result)));
  });

  Report report = makeReport(invocation, *result);
  std::optional<CostReport> cost;
  if (const ReadGraph &reads = result->analysis.scan.reads; writesHtml(options))
    report.cost = &cost.emplace(CostReport{reads, computeCost(reads, invocation.arguments.jobs)});
  return deliver(invocation, *result->project, report);
}

} // namespace layerlint
