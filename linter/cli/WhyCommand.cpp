#include "checks/routes/MinimumCut.h"
#include "checks/select/PatternCheck.h"
#include "cli/Commands.h"
#include "config/GroupCheck.h"

namespace layerlint {
namespace {

Selector selectorFromWord(const Config &config, const std::string &word, ErrorList &errors) {
  Expected<Pattern> pattern = parsePattern({word});
  if (!pattern) {
    errors.add(pattern.takeError());
    return {};
  }
  Selector selector{std::move(*pattern)};
  if (config.isWhole)
    checkGroupNames(config, selector, errors);
  return selector;
}

Expected<WhyAnswer> answerWhy(const IncludeGraph &graph, const Config &config, const Selector &from,
                              const Selector &to) {
  Matcher matcher(graph, config);
  ErrorList errors;
  for (const Selector *selector : {&from, &to})
    checkPatterns(graph, matcher, *selector, "patterns start at the root", errors);
  const std::vector<FileId> starts = matcher.blamable(matcher.select(from));
  if (errors.empty() && starts.empty())
    errors.add({}, describe(from) + " names no file that a route can start in",
               "excluded files and outside headers are not scanned alone");
  if (!errors.empty())
    return errors.take();

  const Selection targets = matcher.select(to);
  auto mayTake = [&](EdgeId edge) {
    return !config.ignoresInactive || graph.edge(edge).evidence != Evidence::Inactive;
  };
  auto enters = [&](EdgeId edge) { return targets.contains(graph.edge(edge).endpoint); };
  WhyAnswer answer{describe(from), describe(to)};
  for (CutLine &line : minimumCut(graph, starts, mayTake, enters)) {
    answer.cut.push_back(line.edge);
    answer.routes.push_back(std::move(line.route));
  }
  return answer;
}

} // namespace

Expected<ExitCode> runWhy(Invocation &invocation) {
  const WhyOptions &options = invocation.arguments.why;
  ErrorList errors;
  invocation.loadConfig(/*needsRules=*/false, errors);
  const Selector from = selectorFromWord(invocation.config, options.from, errors);
  const Selector to = selectorFromWord(invocation.config, options.to, errors);
  if (!errors.empty())
    return errors.take();

  Expected<ScanResult> scanned = invocation.scan();
  if (!scanned)
    return scanned.takeError();
  const IncludeGraph &graph = scanned->graph;
  Expected<WhyAnswer> answer = answerWhy(graph, invocation.config, from, to);
  if (!answer)
    return answer.takeError();
  if (Error error = invocation.terminal.print(
          options.isJson
              ? renderWhyJson(*answer, graph)
              : renderWhyText(*answer, graph, invocation.workspace.snapshot(), invocation.folders(),
                              invocation.terminal.coloursOutput())))
    return error;
  invocation.explainCoverage(scanned->coverage);
  if (!scanned->coverage.isComplete())
    return ExitCode::Incomplete;
  return answer->cut.empty() ? ExitCode::Findings : ExitCode::Clean;
}

} // namespace layerlint
