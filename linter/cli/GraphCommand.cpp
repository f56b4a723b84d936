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

Expected<std::string> renderChosenGraph(Invocation &invocation, ScanResult &scanned) {
  const GraphOptions &options = invocation.arguments.graph;
  if (options.listsCommands)
    return renderCommandFiles(std::move(scanned.commandFiles));
  if (options.format == GraphFormat::Json && !options.foldsToGroups)
    return renderGraph(scanned.graph, options.format, std::nullopt, {});

  // The output may be on its way to become the very diagram that a drift rule reads.
  std::erase_if(invocation.config.rules,
                [](const Rule &rule) { return rule.kind == RuleKind::Drift; });
  Expected<Judgement> judgement = invocation.judge(scanned);
  if (!judgement)
    return judgement.takeError();
  const auto groups =
      options.foldsToGroups ? std::optional<ArrayRef<Group>>(judgement->groups) : std::nullopt;
  return renderGraph(scanned.graph, options.format, groups, judgement->findings);
}

} // namespace

Expected<ExitCode> runGraph(Invocation &invocation) {
  ErrorList errors;
  invocation.loadConfig(/*needsRules=*/false, errors);
  if (errors.empty() && invocation.arguments.graph.foldsToGroups &&
      invocation.config.groups.empty())
    errors.add({invocation.config.path}, "--groups needs `groups` in the config",
               "`layerlint init` writes a config with the main folders as groups");
  if (!errors.empty())
    return errors.take();

  Expected<ScanResult> scanned = invocation.scan();
  if (!scanned)
    return scanned.takeError();
  Expected<std::string> text = renderChosenGraph(invocation, *scanned);
  if (!text)
    return text.takeError();
  if (Error error = invocation.terminal.print(*text))
    return error;
  invocation.explainCoverage(scanned->coverage);
  return scanned->coverage.isComplete() ? ExitCode::Clean : ExitCode::Incomplete;
}

} // namespace layerlint
