#include "cli/Commands.h"
#include "project/Why.h"

namespace layerlint {

Expected<ExitCode> runWhy(Invocation &invocation) {
  const WhyOptions &options = invocation.arguments.why;
  invocation.options.needsRules = false;
  Expected<std::unique_ptr<Project>> project = Project::open(invocation.options);
  if (!project)
    return project.takeError();
  Expected<WhyResult> result = findCut(**project, options.from, options.to);
  if (!result)
    return result.takeError();
  const ScanResult &scan = result->scan;
  invocation.printStatistics(scan.statistics);

  WhyAnswer answer{result->from, result->to};
  for (CutLine &line : result->cut) {
    answer.cut.push_back(line.edge);
    answer.routes.push_back(std::move(line.route));
  }
  if (Error error = invocation.terminal.print(
          options.isJson
              ? renderWhyJson(answer, scan.graph)
              : renderWhyText(answer, scan.graph, (*project)->snapshot(), invocation.folders(),
                              invocation.terminal.coloursOutput())))
    return error;
  invocation.printProblems(scan.coverage);
  if (!scan.coverage.isComplete())
    return ExitCode::Incomplete;
  return answer.cut.empty() ? ExitCode::Findings : ExitCode::Clean;
}

} // namespace layerlint
