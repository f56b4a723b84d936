#include "checks/routes/RouteFinder.h"

#include <cassert>

namespace layerlint {

RouteSuffix::RouteSuffix(const IncludeGraph &graph, EdgeId line)
    : RouteSuffix(graph, line, [&graph, line](EdgeTest mayTake, unsigned maxConditions) {
        const bool fits = mayTake(line) && (maxConditions > 0 || !graph.edge(line).isConditional());
        return fits ? std::optional(Route{line}) : std::nullopt;
      }) {}

RouteSuffix::RouteSuffix(const IncludeGraph &graph, EdgeId line, Search given)
    : line(line), search(std::move(given)) {
  for (unsigned conditions = 0; conditions <= ManyConditions; ++conditions)
    shortest[conditions] = search([](EdgeId) { return true; }, conditions);
  shortestTaken = search(
      [&](EdgeId edge) { return graph.edge(edge).evidence != Evidence::Inactive; }, ManyConditions);
}

RouteFinder::RouteFinder(const IncludeGraph &graph, CommandIndex &commands)
    : graph(graph), commands(commands), all(graph, RouteSearch::Direction::Backward),
      taken(graph, RouteSearch::Direction::Backward),
      inCommand(graph, RouteSearch::Direction::Forward) {}

void RouteFinder::searchInto(FileId file, std::function<bool(EdgeId)> test) {
  destination = file;
  mayTake = std::move(test);
  hasSearchedTaken = false;
  all.run(destination, mayTake);
}

/// Like `bestRoute`, but among the routes that a single command takes from start to end.
std::optional<Source> RouteFinder::bestTakenRoute(FileId from, const RouteSuffix &suffix) {
  if (!std::exchange(hasSearchedTaken, true))
    taken.run(destination, [&](EdgeId edge) {
      return graph.edge(edge).evidence != Evidence::Inactive && mayTake(edge);
    });
  const std::optional<Route> shortest = joined(taken.route(from), suffix.shortestTaken);
  if (!shortest)
    return std::nullopt;
  std::optional<Source> best;
  if (const Evidence evidence = commands.evidenceOf(*shortest); evidence != Evidence::Inactive)
    best = Source{from, evidence, false, *shortest};
  if (best && best->evidence == graph.edge(suffix.line).evidence)
    return best;

  auto leadsOn = [&](EdgeId edge) { return taken.reached(graph.edge(edge).to) && mayTake(edge); };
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
        joined(inCommand.route(destination), suffix.search(isTaken, ManyConditions));
    if (route && (!best || std::tuple(evidence, false, route->size()) < best->rank()))
      best = Source{from, evidence, false, *route};
  }
  return best;
}

Source RouteFinder::bestRoute(FileId from, const RouteSuffix &suffix) {
  assert(hasRouteFrom(from));
  // Usually some command takes the shortest route of all, and no further search is needed.
  std::optional<Route> shortest = joined(all.route(from), suffix.shortest[ManyConditions]);
  const Evidence bestPossible = graph.edge(suffix.line).evidence;
  if (bestPossible != Evidence::Inactive && commands.evidenceOf(*shortest) == bestPossible)
    return {from, bestPossible, false, std::move(*shortest)};
  if (std::optional<Source> source = bestTakenRoute(from, suffix))
    return std::move(*source);

  // No command takes any route. Prefer one with at most one condition, since some build can take
  // it.
  std::optional<Route> route = joined(all.route(from, 0), suffix.shortest[1]);
  keepShorter(route, joined(all.route(from, 1), suffix.shortest[0]));
  const bool mayBeInfeasible = !route;
  return {from, Evidence::Inactive, mayBeInfeasible,
          std::move(mayBeInfeasible ? *shortest : *route)};
}

} // namespace layerlint
