// `layerlint cost`: what each include costs the build, or what a change adds to it.
#include "change/Base.h"
#include "cli/Commands.h"
#include "report/CostReport.h"
#include "support/Words.h"

#include <llvm/Support/FormatVariadic.h>

namespace layerlint {
namespace {

Expected<Strings> namedPaths(const Invocation &invocation, const Project &project) {
  Strings paths;
  for (const std::string &file : invocation.arguments.cost.files) {
    paths.push_back(project.snapshot().realPath(invocation.absolute(file)));
    if (project.snapshot().kindAt(paths.back()) == EntryKind::Absent)
      return failure(inQuotes(file) + " does not exist");
  }
  return paths;
}

Expected<Growth> growthSinceBase(const Project &project, const Change &change,
                                 const ReadGraph &reads) {
  Expected<Revision> revision = change.base();
  if (!revision)
    return revision.takeError();
  Expected<std::unique_ptr<Project>> base = openBase(project, *revision);
  if (!base)
    return base.takeError();
  Expected<ScanResult> scanned = (*base)->scan();
  if (!scanned)
    return failure(
        "the base revision " + revision->commit.substr(0, 8) +
        " cannot be read with today's compile commands: " + causeOf(scanned.takeError()));
  return growthBetween(scanned->reads, reads, project.options().scan.jobs);
}

} // namespace

Expected<ExitCode> runCost(Invocation &invocation) {
  const Arguments &arguments = invocation.arguments;
  const CostOptions &options = arguments.cost;
  invocation.options.needsRules = false;
  invocation.options.scan.listsReads = true;
  Expected<Change> change =
      Change::of({.since = options.since}, invocation.options.root, Snapshot());
  if (!change)
    return change.takeError();
  Expected<std::unique_ptr<Project>> project =
      Project::open(invocation.options, change->revision());
  if (!project)
    return project.takeError();
  Expected<ScanResult> scanned = (*project)->scan();
  if (!scanned)
    return scanned.takeError();
  invocation.printStatistics(scanned->statistics);
  scanned->graph = {};

  CostReport report{scanned->reads, computeCost(scanned->reads, arguments.jobs)};
  if (Error error = namedPaths(invocation, **project).moveInto(report.paths))
    return error;
  if (options.since)
    if (Error error = growthSinceBase(**project, *change, scanned->reads).moveInto(report.growth))
      return error;
  if (Error error = invocation.terminal.print(
          options.isJson ? renderCostJson(report, scanned->coverage.problems)
                         : renderCostText(report, invocation.folders(), arguments.isVerbose,
                                          invocation.terminal.coloursOutput())))
    return error;
  invocation.printProblems(scanned->coverage);
  if (options.maxGrowth && report.growth->exceeds(*options.maxGrowth)) {
    invocation.terminal.printNote(
        llvm::formatv("failed: the growth is past the limit of {0}%", *options.maxGrowth).str());
    return ExitCode::Findings;
  }
  return scanned->coverage.isComplete() ? ExitCode::Clean : ExitCode::Incomplete;
}

} // namespace layerlint
