#include "checks/select/SelectorIndex.h"
#include "cli/Commands.h"
#include "project/Targets.h"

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

/// A bit for each endpoint of the graph, which says whether the patterns select it.
Expected<llvm::BitVector> selectPart(const Strings &patterns, const Project &project,
                                     const IncludeGraph &graph) {
  ErrorList errors;
  Selector selector;
  for (const std::string &pattern : patterns)
    llvm::append_range(selector, project.config().parseSelector(pattern, errors));
  if (!errors.empty())
    return errors.take();
  std::unique_ptr<TargetModel> targets;
  if (hasTargetPattern(selector))
    if (Error error = loadTargets(project, graph).moveInto(targets))
      return error;

  SelectorIndex index(graph, targets.get());
  reportUnmatchedPatterns(index, selector, "patterns start at the root", errors);
  llvm::BitVector part(graph.endpoints().size());
  for (const EndpointId id : index.select(selector).members())
    part.set(id);
  if (errors.empty() && part.none())
    errors.add({}, describe(selector) + " selects no file or header");
  if (!errors.empty())
    return errors.take();
  return part;
}

Expected<std::string> renderChosenGraph(const GraphOptions &options, const Project &project,
                                        ScanResult &scanned) {
  if (options.listsCommands)
    return renderCommandFiles(std::move(scanned.commandFiles));
  llvm::BitVector selected;
  const llvm::BitVector *part = options.patterns.empty() ? nullptr : &selected;
  if (part != nullptr)
    if (Error error = selectPart(options.patterns, project, scanned.graph).moveInto(selected))
      return error;
  if (options.format == GraphFormat::Json && !options.foldsToGroups)
    return renderGraph(scanned.graph, options.format, std::nullopt, {}, part);

  // Drift rules are left out, since the output may be redirected into the diagram that one reads.
  Expected<RuleResults> results = project.judgeOnly(scanned, [](const Rule &rule) {
    return !std::holds_alternative<DriftOptions>(rule.options);
  });
  if (!results)
    return results.takeError();
  const auto groups =
      options.foldsToGroups ? std::optional<ArrayRef<Group>>(results->groups) : std::nullopt;
  return renderGraph(scanned.graph, options.format, groups, results->findings, part);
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
