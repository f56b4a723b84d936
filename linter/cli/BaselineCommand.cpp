#include "cli/Commands.h"
#include "findings/Ratchet.h"
#include "support/AtomicFile.h"
#include "support/Paths.h"
#include "support/Words.h"

namespace layerlint {
namespace {

/// The config may come from a stranger, and must not choose just any file to be written.
Error confirmBaselineIsWritable(const Invocation &invocation) {
  const std::string path = invocation.baselinePath();
  const Location namedAt =
      invocation.config.baseline ? invocation.config.baseline->location : Location{path};
  const Snapshot &snapshot = invocation.workspace.snapshot();
  if (!mayOverwriteWithBaseline(snapshot, path))
    return errorAt(namedAt, invocation.shown(path) + " exists, and is not a baseline",
                   "name another file, or delete this one");
  const std::optional<StringRef> inside = pathBelow(invocation.folders().repository, path);
  const bool isInGitFolder = inside && ("/" + inside->str()).find("/.git/") != std::string::npos;
  if ((!inside || isInGitFolder) && snapshot.kindOf(path) == EntryKind::Absent)
    return errorAt(namedAt, invocation.shown(path) + " lies outside the project's files",
                   "if the baseline belongs there, create the file empty first");
  return Error::success();
}

std::string describeBaselineChange(const Invocation &invocation, const Baseline &before,
                                   const Baseline &after, const Baseline &current) {
  const std::string file = invocation.shown(invocation.baselinePath());
  auto entries = [](size_t count) { return counted(count, "entry", "entries"); };
  if (!invocation.arguments.prunes && after.empty())
    return "There is no finding to record, so " + file + " is now empty.\n";
  if (!invocation.arguments.prunes)
    return "Wrote " + entries(after.size()) + " to " + file +
           ". Commit it: from now on, only new findings fail.\n";
  std::string text = "Removed " + entries(before.size() - after.size()) + " from " + file +
                     ", and kept " + std::to_string(after.size()) + ".\n";
  if (formatBaseline(after) != formatBaseline(current))
    text += "New findings were not added; `layerlint check` shows them.\n";
  return text;
}

} // namespace

Expected<ExitCode> runBaseline(Invocation &invocation) {
  ErrorList errors;
  Baseline before;
  invocation.loadConfig(/*needsRules=*/true, errors);
  if (errors.empty())
    errors.add(invocation.arguments.prunes ? invocation.loadBaseline().moveInto(before)
                                           : confirmBaselineIsWritable(invocation));
  if (!errors.empty())
    return errors.take();

  Expected<ScanResult> scanned = invocation.scan();
  if (!scanned)
    return scanned.takeError();
  Expected<Judgement> judgement = invocation.judge(*scanned);
  if (!judgement)
    return judgement.takeError();
  invocation.explainCoverage(scanned->coverage);
  if (!scanned->coverage.isComplete()) {
    invocation.terminal.remark("the baseline was not written, as the run is incomplete");
    return ExitCode::Incomplete;
  }

  const Baseline current = recordBaseline(scanned->graph, judgement->findings);
  const Baseline after = invocation.arguments.prunes ? pruneBaseline(before, current) : current;
  const std::string text = formatBaseline(after);
  if (!invocation.arguments.prunes || text != formatBaseline(before))
    if (Error error = writeOutput(invocation.baselinePath(), text))
      return error;
  if (Error error =
          invocation.terminal.print(describeBaselineChange(invocation, before, after, current)))
    return error;
  return ExitCode::Clean;
}

} // namespace layerlint
