#include "change/Check.h"
#include "cli/CheckOutput.h"
#include "cli/Depfile.h"
#include "project/ResultCache.h"
#include "report/RunSummary.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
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
  auto &[scan, results] = result.analysis;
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

/// The output refers to `report`.
CheckOutput makeOutput(const Invocation &invocation, const CheckResult &result,
                       const Report &report) {
  const CheckOptions &options = invocation.arguments.check;
  CheckOutput output{exitCodeOf(report)};
  auto addReport = [&](ReportFormat format, bool useColour) {
    output.reports.emplace_back([&report, format, useColour](llvm::raw_ostream &out) {
      writeReport(out, report, format, useColour);
    });
  };
  for (const ReportFile &file : options.reports)
    addReport(file.format, /*useColour=*/false);
  addReport(options.format, invocation.terminal.coloursOutput());
  if (options.format != ReportFormat::Text)
    output.problems = renderProblems(report.coverage, report.folders, report.isVerbose,
                                     invocation.terminal.coloursErrors());
  if (options.depfile) {
    Strings inputs = result.inputs;
    llvm::append_range(inputs, result.analysis.scan.pathsRead);
    output.depfile = formatDepfile(*options.stamp, std::move(inputs));
  }
  return output;
}

/// The cache for a run that may be the same as the last. A changed-file run rarely is, and
/// `--verbose` reports on the work that was done.
std::optional<ResultCache> resultCacheFor(const Invocation &invocation, const Scope &scope) {
  const Arguments &arguments = invocation.arguments;
  if (arguments.skipsCache || arguments.isVerbose || !scope.isWholeWorkTree())
    return std::nullopt;
  Strings request = arguments.words;
  request.push_back(invocation.currentFolder);
  request.emplace_back(invocation.terminal.coloursOutput() ? "colour" : "plain");
  request.emplace_back(invocation.terminal.coloursErrors() ? "colour" : "plain");
  return ResultCache(invocation.options, llvm::join(request, StringRef("\0", 1)));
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
  const std::optional<ResultCache> cache = resultCacheFor(invocation, scope);
  if (const std::optional<std::string> stored = cache ? cache->lookUp() : std::nullopt)
    return CheckOutput::deserialize(*stored).deliver(invocation);

  invocation.options.allowsMissingBuild = options.allowsIncomplete;
  invocation.options.scan.listsPathsRead = options.depfile.has_value();
  invocation.options.scan.listsAbsentPaths = cache.has_value();
  invocation.options.scan.skipsFreeing = isLastRun;
  const CheckRequest request{.scope = std::move(scope),
                             .usesBaseline = !options.skipsBaseline,
                             .freezesBaseline = options.freezesBaseline,
                             .isStrict = options.isStrict};
  Expected<CheckResult> result =
      checkProject(invocation.options, request, cache ? cache->snapshot() : Snapshot());
  if (!result)
    return result.takeError();
  invocation.printStatistics(result->analysis.scan.statistics);
  // The process ends after this command, and freeing a large graph takes a noticeable time.
  const auto skipFreeing = llvm::make_scope_exit([&] {
    if (isLastRun)
      llvm::BuryPointer(std::make_unique<CheckResult>(std::move(*result)));
  });

  const Report report = makeReport(invocation, *result);
  const CheckOutput output = makeOutput(invocation, *result, report);
  // A larger report is written as a stream, and never held in memory.
  constexpr size_t MostFindingsToStore = 5000;
  if (!cache || report.findings.size() > MostFindingsToStore)
    return output.deliver(invocation);
  const std::string bytes = output.serialize();
  cache->store(bytes, result->analysis.scan.absentPaths);
  return CheckOutput::deserialize(bytes).deliver(invocation);
}

} // namespace layerlint
