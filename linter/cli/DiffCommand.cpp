// `layerlint diff`: prints what a branch has changed. It informs a reviewer, and never fails a
// gate.
#include "change/diff/DiffFormats.h"
#include "cli/Commands.h"

namespace layerlint {
namespace {

std::string renderChosenDiff(const RevisionDiff &diff, const Invocation &invocation) {
  const Arguments &arguments = invocation.arguments;
  if (arguments.diff.format == DiffFormat::Json)
    return renderDiffJson(diff);
  if (arguments.diff.format == DiffFormat::Markdown)
    return renderDiffMarkdown(diff, invocation.folders(), arguments.isVerbose);
  return renderDiffText(diff, invocation.folders(), arguments.isVerbose,
                        invocation.terminal.coloursOutput());
}

} // namespace

Expected<ExitCode> runDiff(Invocation &invocation) {
  invocation.options.needsRules = false;
  Expected<RevisionDiff> diff = diffSince(invocation.options, invocation.arguments.diff.revision);
  if (!diff)
    return diff.takeError();
  if (Error error = invocation.terminal.print(renderChosenDiff(*diff, invocation)))
    return error;
  invocation.printProblems(diff->added.scan.coverage);
  return ExitCode::Clean;
}

} // namespace layerlint
