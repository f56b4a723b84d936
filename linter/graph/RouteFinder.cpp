#include "graph/RouteFinder.h"

#include <cassert>

namespace layerlint {

RouteSuffix::RouteSuffix(const IncludeGraph &graph, EdgeId line)
    : RouteSuffix(graph, line, [line](EdgeTest mayTake, ConditionTable *) {
        return SmallVector<Route, 1>(mayTake(line) ? 1 : 0, Route{line});
      }) {}

RouteSuffix::RouteSuffix(const IncludeGraph &graph, EdgeId line, Search given)
    : line(line), search(std::move(given)), shortest(shortestWith([](EdgeId) { return true; })),
      shortestTaken(shortestWith(
          [&](EdgeId edge) { return graph.hop(edge).evidence != Evidence::Inactive; })) {}

std::optional<Route> RouteSuffix::shortestWith(EdgeTest mayTake) const {
  std::optional<Route> best;
  for (Route &route : search(mayTake, nullptr))
    keepShorter(best, std::move(route));
  return best;
}

RouteFinder::RouteFinder(const IncludeGraph &graph, CommandIndex &commands)
    : graph(graph), commands(commands),
      all(RouteSearch::ofAllEdges(graph, RouteSearch::Direction::Backward)),
      taken(RouteSearch::ofAllEdges(graph, RouteSearch::Direction::Backward)),
      inCommand(RouteSearch::ofAllEdges(graph, RouteSearch::Direction::Forward)), conditions(graph),
      feasible(RouteSearch::ofAllEdges(graph, RouteSearch::Direction::Backward)) {}

void RouteFinder::searchInto(FileId file, std::function<bool(EdgeId)> test) {
  destination = file;
  mayTake = std::move(test);
  hasSearchedTaken = hasSearchedFeasible = false;
  all.run(destination, mayTake);
}

/// Like `bestRoute`, but among the routes that a single command takes from start to end.
std::optional<Origin> RouteFinder::bestTakenRoute(FileId from, const RouteSuffix &suffix) {
  if (!std::exchange(hasSearchedTaken, true))
    taken.run(destination, [&](EdgeId edge) {
      return graph.hop(edge).evidence != Evidence::Inactive && mayTake(edge);
    });
  const std::optional<Route> shortest = joined(taken.route(from), suffix.shortestTaken);
  if (!shortest)
    return std::nullopt;
  std::optional<Origin> best;
  if (const Evidence evidence = commands.evidenceOf(*shortest); evidence != Evidence::Inactive)
    best = Origin{from, evidence, false, *shortest};
  if (best && best->evidence == graph.hop(suffix.line).evidence)
    return best;

  auto leadsOn = [&](EdgeId edge) { return taken.reached(graph.hop(edge).to) && mayTake(edge); };
  const std::vector<CommandId> candidates = from == destination
                                                ? commands.commandsTaking(suffix.line).vec()
                                                : commands.commandsLeaving(from, leadsOn);
  for (const CommandId command : candidates) {
    const Evidence evidence = graph.commands()[command].evidence;
    if (best && best->rank() <= std::tuple(evidence, false, shortest->size()))
      break;
    if (!commands.takes(command, suffix.line))
      continue;
    auto isTaken = [&](EdgeId edge) { return commands.takes(command, edge); };
    inCommand.run(from, [&](EdgeId edge) { return leadsOn(edge) && isTaken(edge); });
    if (!inCommand.reached(destination))
      continue;
    const std::optional<Route> route =
        joined(inCommand.route(destination), suffix.shortestWith(isTaken));
    if (route && (!best || std::tuple(evidence, false, route->size()) < best->rank()))
      best = Origin{from, evidence, false, *route};
  }
  return best;
}

std::optional<Route> RouteFinder::shortestFeasibleRoute(FileId from, const RouteSuffix &suffix) {
  if (!std::exchange(hasSearchedFeasible, true))
    feasible.run(destination, mayTake, &conditions);
  std::optional<Route> best;
  for (const Route &tail : suffix.search([](EdgeId) { return true; }, &conditions))
    for (const Route &head : feasible.routes(from))
      if (std::optional<Route> whole = joined(head, tail); conditions.isFeasible(*whole))
        keepShorter(best, std::move(whole));
  return best;
}

Origin RouteFinder::bestRoute(FileId from, const RouteSuffix &suffix) {
  assert(hasRouteFrom(from));
  // Usually some command takes the shortest route of all, and no further search is needed.
  std::optional<Route> shortest = joined(all.route(from), suffix.shortest);
  const Evidence bestPossible = graph.hop(suffix.line).evidence;
  if (bestPossible != Evidence::Inactive && commands.evidenceOf(*shortest) == bestPossible)
    return {from, bestPossible, false, std::move(*shortest)};
  if (std::optional<Origin> origin = bestTakenRoute(from, suffix))
    return std::move(*origin);

  // No command takes any route, so prefer one that another build could take.
  std::optional<Route> route =
      conditions.isFeasible(*shortest) ? shortest : shortestFeasibleRoute(from, suffix);
  const bool mayBeInfeasible = !route;
  return {from, Evidence::Inactive, mayBeInfeasible, std::move(route ? *route : *shortest)};
}

} // namespace layerlint
