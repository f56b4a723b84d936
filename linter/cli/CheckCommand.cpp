#include "cli/Commands.h"
#include "cli/Depfile.h"
#include "project/Check.h"
#include "report/RunSummary.h"
#include "support/AtomicFile.h"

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
  auto &[scan, judgement] = result.analysis;
  Report report{.graph = scan.graph,
                .snapshot = result.project->snapshot(),
                .folders = invocation.folders(),
                .version = layerlintVersion().str(),
                .findings = std::move(result.findings),
                .coverage = std::move(scan.coverage),
                .undecided = std::move(judgement.undecided),
                .groups = std::move(judgement.groups),
                .changedFiles = result.changedFiles,
                .isStrict = invocation.arguments.check.isStrict,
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

/// Files are written first, so that CI gets its reports even if standard output is a closed pipe.
Error writeReports(const Invocation &invocation, const Report &report) {
  const CheckOptions &options = invocation.arguments.check;
  ErrorList errors;
  for (const ReportFile &file : options.reports)
    errors.add(writeOutput(invocation.absolute(file.path), [&](llvm::raw_ostream &out) {
      writeReport(out, report, file.format, false);
    }));
  errors.add(invocation.terminal.print([&](llvm::raw_ostream &out) {
    writeReport(out, report, options.format, invocation.terminal.coloursOutput());
  }));
  if (options.format != ReportFormat::Text)
    invocation.printProblems(report.coverage);
  return errors.take();
}

ExitCode exitCodeOf(const Report &report) {
  const report::RunVerdict verdict = report::RunSummary(report).verdict;
  if (verdict == report::RunVerdict::Failed)
    return ExitCode::Findings;
  return verdict == report::RunVerdict::Passed ? ExitCode::Clean : ExitCode::Incomplete;
}

Error writeBuildSystemFiles(const Invocation &invocation, const CheckResult &result,
                            ExitCode exitCode) {
  const CheckOptions &options = invocation.arguments.check;
  if (options.depfile) {
    Strings inputs = result.inputs;
    llvm::append_range(inputs, result.analysis.scan.pathsRead);
    if (Error error = writeOutput(invocation.absolute(*options.depfile),
                                  formatDepfile(*options.stamp, std::move(inputs))))
      return error;
  }
  if (options.stamp && exitCode == ExitCode::Clean)
    return writeOutput(invocation.absolute(*options.stamp), "");
  return Error::success();
}

} // namespace

Scope scopeInArguments(const Invocation &invocation) {
  const CheckOptions &options = invocation.arguments.check;
  Scope scope{.isStaged = options.isStaged, .since = options.since};
  for (const std::string &file : options.files)
    scope.files.push_back(invocation.absolute(file));
  return scope;
}

Expected<ExitCode> runCheck(Invocation &invocation) {
  return runCheckOn(invocation, scopeInArguments(invocation));
}

Expected<ExitCode> runCheckOn(Invocation &invocation, Scope scope) {
  const CheckOptions &options = invocation.arguments.check;
  if (Error error = removeStamp(invocation))
    return error;
  invocation.options.scan.listsPathsRead = options.depfile.has_value();
  const CheckRequest request{.scope = std::move(scope), .usesBaseline = !options.skipsBaseline};
  Expected<CheckResult> result = checkProject(invocation.options, request);
  if (!result)
    return result.takeError();
  invocation.printStatistics(result->analysis.scan.statistics);

  const Report report = makeReport(invocation, *result);
  if (Error error = writeReports(invocation, report))
    return error;
  const ExitCode exitCode = exitCodeOf(report);
  if (Error error = writeBuildSystemFiles(invocation, *result, exitCode))
    return error;
  return exitCode;
}

} // namespace layerlint
