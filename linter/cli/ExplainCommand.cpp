#include "cli/Commands.h"
#include "fix/explain/Explain.h"

namespace layerlint {

Expected<ExitCode> runExplain(Invocation &invocation) {
  invocation.options.needsRules = !namesOnlyLines(invocation);
  Expected<AnalyzedProject> analyzed = analyzeProject(invocation.options);
  if (!analyzed)
    return analyzed.takeError();
  const Analysis &analysis = analyzed->analysis;
  Expected<std::vector<ExplainedFinding>> explained =
      explainFindings(*analyzed->project, analysis, lineFiltersOf(invocation));
  if (!explained)
    return explained.takeError();

  const Arguments &arguments = invocation.arguments;
  if (Error error = invocation.terminal.print([&](llvm::raw_ostream &out) {
        if (arguments.lines.isJson)
          writeExplainJson(out, *explained, analysis.scan.graph);
        else
          writeExplainText(out, *explained, analysis.scan.graph, invocation.folders(),
                           arguments.isVerbose, invocation.terminal.coloursOutput());
      }))
    return error;
  invocation.printProblems(analysis.scan.coverage);
  return ExitCode::Clean;
}

std::vector<Location> lineFiltersOf(const Invocation &invocation) {
  std::vector<Location> filters;
  for (const StringRef word : invocation.arguments.lines.places) {
    const auto [file, number] = word.rsplit(':');
    unsigned line = 0;
    const bool hasLine = !number.getAsInteger(10, line) && line > 0;
    filters.push_back({invocation.absolute(hasLine ? file : word), line});
  }
  return filters;
}

bool namesOnlyLines(const Invocation &invocation) {
  const std::vector<Location> filters = lineFiltersOf(invocation);
  return !filters.empty() && llvm::all_of(filters, [](const Location &at) { return at.line != 0; });
}

} // namespace layerlint
