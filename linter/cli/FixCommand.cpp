#include "cli/Commands.h"
#include "fix/Fix.h"

namespace layerlint {

Expected<ExitCode> runFix(Invocation &invocation) {
  const LineOptions &options = invocation.arguments.lines;
  invocation.options.needsRules = !namesOnlyLines(invocation);
  Expected<AnalyzedProject> analyzed = analyzeProject(invocation.options);
  if (!analyzed)
    return analyzed.takeError();
  const Analysis &analysis = analyzed->analysis;
  Expected<FixPlan> plan =
      planFix(*analyzed->project, analysis, {lineFiltersOf(invocation), options.allowsMove});
  if (!plan)
    return plan.takeError();

  // The diff comes first, so that a long run is not wasted if the files cannot be written.
  Terminal &terminal = invocation.terminal;
  if (Error error = terminal.print(
          [&](llvm::raw_ostream &out) { writeFixDiff(out, *plan, invocation.options.root); }))
    return error;
  invocation.printProblems(analysis.scan.coverage);
  terminal.printError(renderFixReasons(*plan, invocation.folders(), terminal.coloursErrors()));

  if (!options.isDryRun) {
    // The run is all but over, and an interrupt must not leave half of the edits in place.
    sys::ignoreInterrupts();
    if (Error error = writeAllOrNone(plan->changes))
      return error;
  }
  terminal.printNote(summarizeFix(*plan, invocation.folders(), options.isDryRun));
  return ExitCode::Clean;
}

} // namespace layerlint
