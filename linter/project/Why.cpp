#include "project/Why.h"

#include "checks/select/SelectorIndex.h"
#include "project/Targets.h"

namespace layerlint {
namespace {

Expected<std::vector<CutLine>> cutBetween(const IncludeGraph &graph, const Config &config,
                                          const TargetModel *model, const Selector &from,
                                          const Selector &to) {
  SelectorIndex selectors(graph, model);
  ErrorList errors;
  for (const Selector *selector : {&from, &to})
    reportUnmatchedPatterns(selectors, *selector, "patterns start at the root", errors);
  const std::vector<FileId> starts = selectors.select(from).projectFiles();
  if (errors.empty() && starts.empty())
    errors.add({}, describe(from) + " names no file that a route can start in",
               "excluded files and outside headers are not scanned alone");
  if (!errors.empty())
    return errors.take();

  const Selection targets = selectors.select(to);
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
  const Selector sources = project.config().parseSelector(from, errors);
  const Selector targets = project.config().parseSelector(to, errors);
  if (!errors.empty())
    return errors.take();

  WhyResult result{.from = describe(sources), .to = describe(targets)};
  if (Error error = project.scan().moveInto(result.scan))
    return error;
  std::unique_ptr<TargetModel> model;
  if (hasTargetPattern(sources) || hasTargetPattern(targets))
    if (Error error = loadTargets(project, result.scan.graph).moveInto(model))
      return error;
  if (Error error = cutBetween(result.scan.graph, project.config(), model.get(), sources, targets)
                        .moveInto(result.cut))
    return error;
  return result;
}

} // namespace layerlint
