#include "graph/CommandIndex.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace layerlint {

CommandIndex::CommandIndex(const IncludeGraph &graph)
    : graph(graph), search(graph, RouteSearch::Direction::Forward),
      includers(RouteSearch::ofAllEdges(graph, RouteSearch::Direction::Backward)) {
  for (const CommandEdges &command : graph.commands())
    indexSize += command.edgeGroups->size();
}

ArrayRef<uint32_t> CommandIndex::groupsOf(EdgeId edge) {
  if (!groupsOfEdge)
    groupsOfEdge.emplace(graph.allEdgeIds().size(), graph.edgeGroupCount(),
                         [&](uint32_t group) { return graph.edgeGroup(group); });
  return (*groupsOfEdge)[edge];
}

bool CommandIndex::isIndexed() {
  constexpr size_t ScansPerIndex = 6;
  if (!commandsOfGroup && work > ScansPerIndex * indexSize)
    commandsOfGroup.emplace(graph.edgeGroupCount(), graph.commands().size(),
                            [&](CommandId id) { return *graph.commands()[id].edgeGroups; });
  return commandsOfGroup.has_value();
}

/// No command that takes the edge has better evidence than this. That is the edge's own evidence,
/// except that a compile command takes inferred edges behind a guessed header.
Evidence CommandIndex::bestCommandFor(EdgeId edge) {
  const Evidence own = graph.hop(edge).evidence;
  // A guessed header is an endpoint of its own.
  auto isGuessed = [&](EdgeId id) {
    return graph.hop(id).endpoint != graph.hop(id).to && graph.edge(id).isGuessed;
  };
  if (own == Evidence::Inferred && !hasGuesses)
    hasGuesses = llvm::any_of(graph.edgeIds(), isGuessed);
  return own == Evidence::Inferred && *hasGuesses ? Evidence::Active : own;
}

std::vector<CommandId> CommandIndex::scanCommandsFor(EdgeId edge) {
  std::vector<uint8_t> hasEdge(graph.edgeGroupCount());
  for (const uint32_t group : groupsOf(edge))
    hasEdge[group] = 1;
  work += graph.commands().size();
  const Evidence best = bestCommandFor(edge);
  std::vector<CommandId> found;
  for (const auto [id, command] : llvm::enumerate(graph.commands())) {
    if (command.evidence < best)
      continue;
    work += command.edgeGroups->size();
    if (llvm::any_of(*command.edgeGroups, [&](uint32_t group) { return hasEdge[group] != 0; }))
      found.push_back(id);
  }
  return found;
}

ArrayRef<CommandId> CommandIndex::commandsTaking(EdgeId edge) {
  if (const auto known = commandsOfEdge.find(edge); known != commandsOfEdge.end())
    return known->second;
  const auto [entry, isNew] = commandsOfGroups.try_emplace(groupsOf(edge));
  std::vector<CommandId> &commands = entry->second;
  if (isNew && !isIndexed()) {
    commands = scanCommandsFor(edge);
  } else if (isNew) {
    for (const uint32_t group : groupsOf(edge))
      llvm::append_range(commands, (*commandsOfGroup)[group]);
    sortAndDeduplicate(commands);
  }
  return commandsOfEdge[edge] = commands;
}

void CommandIndex::choose(CommandId command) {
  if (std::exchange(chosen, command) == command)
    return;
  chosenGroups.clear();
  for (const uint32_t group : *graph.commands()[command].edgeGroups)
    chosenGroups.insert(group);
  work += graph.commands()[command].edgeGroups->size();
}

bool CommandIndex::takes(CommandId command, EdgeId edge) {
  constexpr size_t FewGroups = 16;
  const ArrayRef<uint32_t> groups = groupsOf(edge);
  if ((command != chosen || groups.size() > FewGroups) && isIndexed())
    return std::ranges::binary_search(commandsTaking(edge), command);
  choose(command);
  work += groups.size();
  return llvm::any_of(groups, [&](uint32_t group) { return chosenGroups.contains(group); });
}

bool CommandIndex::takesAll(CommandId command, ArrayRef<EdgeId> route) {
  return llvm::all_of(route, [&](EdgeId edge) { return takes(command, edge); });
}

/// Whether one of the nearest sources that reach the route has a command which takes all of it.
bool CommandIndex::isTakenNearby(ArrayRef<EdgeId> route, Evidence evidence) {
  if (!unitsOfSource)
    unitsOfSource.emplace(graph.files().size(), graph.units().size(), [&](uint32_t index) {
      const TranslationUnit &unit = graph.units()[index];
      return ArrayRef(&unit.source, unit.source != NoId && unit.edgeSet != NoId ? 1 : 0);
    });
  auto takesRoute = [&](FileId source) {
    return llvm::any_of((*unitsOfSource)[source], [&](uint32_t index) {
      const TranslationUnit &unit = graph.units()[index];
      return graph.commands()[unit.edgeSet].evidence == evidence && takesAll(unit.edgeSet, route);
    });
  };
  constexpr unsigned MaxTries = 1000;
  unsigned tries = 0;
  bool isTaken = takesRoute(graph.hop(route.front()).from);
  if (!isTaken)
    includers.run(graph.hop(route.front()).from, [&](EdgeId edge) {
      ++work;
      if (isTaken || ++tries > MaxTries)
        return false;
      isTaken = takesRoute(graph.hop(edge).from);
      return true;
    });
  return isTaken;
}

std::vector<CommandId> CommandIndex::commandsLeaving(FileId file, EdgeTest counts) {
  std::vector<CommandId> all;
  graph.forAllEdgesFrom(file, [&](EdgeId edge) {
    if (!counts(edge))
      return;
    std::vector<CommandId> merged;
    std::ranges::set_union(all, commandsTaking(edge), std::back_inserter(merged));
    all = std::move(merged);
  });
  return all;
}

Evidence CommandIndex::evidenceOf(const Route &route) {
  Evidence worst = Evidence::Active;
  for (ArrayRef<EdgeId> rest = route; !rest.empty();) {
    const size_t includes = rest.take_until([&](EdgeId edge) { return isImport(edge); }).size();
    const ArrayRef<EdgeId> part = rest.take_front(includes + 1);
    worst = std::max(worst, evidenceInOneCommand(part));
    rest = rest.drop_front(part.size());
  }
  return worst;
}

Evidence CommandIndex::evidenceInOneCommand(ArrayRef<EdgeId> route) {
  if (route.size() == 1)
    return graph.hop(route.front()).evidence;
  Evidence best = Evidence::Active;
  for (const EdgeId edge : route)
    best = std::max(best, bestCommandFor(edge));
  if (best == Evidence::Inactive || (!isIndexed() && isTakenNearby(route, best)))
    return best;
  auto commandCount = [&](EdgeId edge) { return isIndexed() ? commandsTaking(edge).size() : 0; };
  for (const CommandId command : commandsTaking(*std::ranges::min_element(route, {}, commandCount)))
    if (takesAll(command, route))
      return graph.commands()[command].evidence;
  return Evidence::Inactive;
}

std::vector<FileId> CommandIndex::reachedFrom(FileId file, EdgeTest mayTake) {
  std::vector<FileId> files{file};
  confirmed.clear();
  confirmed.insert(file);

  // `frontier` has the includes from confirmed files to unconfirmed ones. A command that takes none
  // of them adds nothing, so it needs no search. Usually the first command confirms every file.
  std::vector<EdgeId> frontier;
  // `starts` has `file` and the imported files, each of which is compiled by its own commands.
  std::vector<FileId> starts{file};
  auto mayInclude = [&](EdgeId edge) {
    return !isImport(edge) && edge < graph.edges().size() && mayTake(edge);
  };
  auto extendFrontier = [&](size_t firstNew) {
    for (size_t next = firstNew; next < files.size(); ++next) {
      for (const EdgeId id : graph.edgesFrom(files[next])) {
        const Hop &edge = graph.hop(id);
        if (mayInclude(id)) {
          frontier.push_back(id);
        } else if (edge.evidence != Evidence::Inactive && mayTake(id) &&
                   confirmed.insert(edge.to)) {
          files.push_back(edge.to);
          starts.push_back(edge.to);
        }
      }
    }
    llvm::erase_if(frontier, [&](EdgeId edge) { return confirmed.contains(graph.hop(edge).to); });
  };
  extendFrontier(0);
  while (!starts.empty() && !frontier.empty()) {
    const FileId start = starts.back();
    starts.pop_back();
    for (const CommandId command : commandsLeaving(start, mayInclude)) {
      if (frontier.empty())
        break;
      if (llvm::none_of(frontier, [&](EdgeId edge) { return takes(command, edge); }))
        continue;
      choose(command);
      search.run(start, [&](EdgeId edge) { return mayInclude(edge) && takes(command, edge); });
      const size_t firstNew = files.size();
      llvm::copy_if(search.files(), std::back_inserter(files),
                    [&](FileId found) { return confirmed.insert(found); });
      extendFrontier(firstNew);
    }
  }
  return files;
}

} // namespace layerlint
