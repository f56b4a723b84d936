#include "checks/routes/Approaches.h"

namespace layerlint {

Ending::Ending(const IncludeGraph &graph, EdgeId line)
    : Ending(graph, line, [&graph, line](EdgeTest mayTake, unsigned mostConditions) {
        const bool fits =
            mayTake(line) && (mostConditions > 0 || !graph.edge(line).isConditional());
        return fits ? std::optional(Route{line}) : std::nullopt;
      }) {}

Ending::Ending(const IncludeGraph &graph, EdgeId line, Search given)
    : line(line), search(std::move(given)) {
  for (unsigned conditions = 0; conditions <= ManyConditions; ++conditions)
    shortest[conditions] = search([](EdgeId) { return true; }, conditions);
  shortestTaken = search(
      [&](EdgeId edge) { return graph.edge(edge).evidence != Evidence::Inactive; }, ManyConditions);
}

Approaches::Approaches(const IncludeGraph &graph, CommandIndex &commands)
    : graph(graph), commands(commands), all(graph, RouteSearch::Direction::Backward),
      taken(graph, RouteSearch::Direction::Backward),
      inCommand(graph, RouteSearch::Direction::Forward) {}

void Approaches::search(FileId file, std::function<bool(EdgeId)> test) {
  holder = file;
  mayTake = std::move(test);
  hasSearchedTaken = false;
  all.run(holder, mayTake);
}

std::optional<Source> Approaches::bestTaken(FileId from, const Ending &ending) {
  if (!std::exchange(hasSearchedTaken, true))
    taken.run(holder, [&](EdgeId edge) {
      return graph.edge(edge).evidence != Evidence::Inactive && mayTake(edge);
    });
  const std::optional<Route> shortest = joined(taken.route(from), ending.shortestTaken);
  if (!shortest)
    return std::nullopt;
  std::optional<Source> best;
  if (const Evidence evidence = commands.evidenceOf(*shortest); evidence != Evidence::Inactive)
    best = Source{from, evidence, false, *shortest};
  if (best && best->evidence == graph.edge(ending.line).evidence)
    return best;

  auto leadsOn = [&](EdgeId edge) { return taken.reached(graph.edge(edge).to) && mayTake(edge); };
  const std::vector<CommandId> candidates =
      from == holder ? commands.takersOf(ending.line).vec() : commands.takersOutOf(from, leadsOn);
  for (const CommandId command : candidates) {
    const Evidence evidence = graph.commands()[command].evidence;
    if (best && best->rank() <= std::tuple(evidence, false, shortest->size()))
      break;
    if (!commands.takes(command, ending.line))
      continue;
    auto isTaken = [&](EdgeId edge) { return commands.takes(command, edge); };
    inCommand.run(from, [&](EdgeId edge) { return leadsOn(edge) && isTaken(edge); });
    if (!inCommand.reached(holder))
      continue;
    const std::optional<Route> route =
        joined(inCommand.route(holder), ending.search(isTaken, ManyConditions));
    if (route && (!best || std::tuple(evidence, false, route->size()) < best->rank()))
      best = Source{from, evidence, false, *route};
  }
  return best;
}

Source Approaches::best(FileId from, const Ending &ending) {
  // Mostly the shortest route of all is one that a command takes, and nothing more is searched.
  std::optional<Route> shortest = joined(all.route(from), ending.shortest[ManyConditions]);
  const Evidence bestPossible = graph.edge(ending.line).evidence;
  if (bestPossible != Evidence::Inactive && commands.evidenceOf(*shortest) == bestPossible)
    return {from, bestPossible, false, std::move(*shortest)};
  if (std::optional<Source> source = bestTaken(from, ending))
    return std::move(*source);

  std::optional<Route> route = joined(all.route(from, 0), ending.shortest[1]);
  keepShorter(route, joined(all.route(from, 1), ending.shortest[0]));
  const bool mayBeInfeasible = !route;
  return {from, Evidence::Inactive, mayBeInfeasible,
          std::move(mayBeInfeasible ? *shortest : *route)};
}

} // namespace layerlint
