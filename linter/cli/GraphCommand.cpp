#include "cli/Commands.h"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/JSON.h>

namespace layerlint {
namespace {

std::string renderCommandFiles(std::vector<CommandFiles> commands) {
  for (CommandFiles &files : commands)
    if (!files.empty())
      std::sort(files.begin() + 1, files.end());
  llvm::sort(commands);
  llvm::json::Array rows;
  for (const CommandFiles &files : commands)
    if (!files.empty())
      rows.push_back(llvm::json::Object{{"source", files.front()}, {"files", files}});
  const llvm::json::Value all = llvm::json::Object{{"version", 1}, {"commands", std::move(rows)}};
  return llvm::formatv("{0:1}\n", all);
}

Expected<std::string> renderChosenGraph(const GraphOptions &options, const Project &project,
                                        ScanResult &scanned) {
  if (options.listsCommands)
    return renderCommandFiles(std::move(scanned.commandFiles));
  if (options.format == GraphFormat::Json && !options.foldsToGroups)
    return renderGraph(scanned.graph, options.format, std::nullopt, {});

  // Drift rules are left out, since the output may be redirected into the diagram that one reads.
  Expected<RuleResults> results = project.judgeOnly(scanned, [](const Rule &rule) {
    return !std::holds_alternative<DriftOptions>(rule.options);
  });
  if (!results)
    return results.takeError();
  const auto groups =
      options.foldsToGroups ? std::optional<ArrayRef<Group>>(results->groups) : std::nullopt;
  return renderGraph(scanned.graph, options.format, groups, results->findings);
}

} // namespace

Expected<ExitCode> runGraph(Invocation &invocation) {
  const GraphOptions &options = invocation.arguments.graph;
  invocation.options.needsRules = false;
  invocation.options.scan.listsCommandFiles = options.listsCommands;
  Expected<std::unique_ptr<Project>> project = Project::open(invocation.options);
  if (!project)
    return project.takeError();
  if (options.foldsToGroups && (*project)->config().groups.empty())
    return errorAt({invocation.options.config}, "--groups needs `groups` in the config",
                   "`layerlint init` writes a config with the main folders as groups");

  Expected<ScanResult> scanned = (*project)->scan();
  if (!scanned)
    return scanned.takeError();
  invocation.printStatistics(scanned->statistics);
  Expected<std::string> text = renderChosenGraph(options, **project, *scanned);
  if (!text)
    return text.takeError();
  if (Error error = invocation.terminal.print(*text))
    return error;
  invocation.printProblems(scanned->coverage);
  return scanned->coverage.isComplete() ? ExitCode::Clean : ExitCode::Incomplete;
}

} // namespace layerlint
