#include "project/Why.h"

#include "checks/select/PatternCheck.h"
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
  checkGroupNames(config, selector, errors);
  return selector;
}

Expected<std::vector<CutLine>> cutBetween(const IncludeGraph &graph, const Config &config,
                                          const Selector &from, const Selector &to) {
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
  return minimumCut(graph, starts, mayTake, enters);
}

} // namespace

Expected<WhyResult> findCut(const Project &project, const std::string &from,
                            const std::string &to) {
  ErrorList errors;
  const Selector sources = selectorFromWord(project.config(), from, errors);
  const Selector targets = selectorFromWord(project.config(), to, errors);
  if (!errors.empty())
    return errors.take();

  WhyResult result{.from = describe(sources), .to = describe(targets)};
  if (Error error = project.scan().moveInto(result.scan))
    return error;
  if (Error error =
          cutBetween(result.scan.graph, project.config(), sources, targets).moveInto(result.cut))
    return error;
  return result;
}

} // namespace layerlint
