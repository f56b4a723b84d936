#include "checks/Trespasses.h"

#include <llvm/ADT/STLExtras.h>

#include <set>

namespace layerlint {

Trespasses::Trespasses(CheckContext &context, FindingKind kind, Ban::Test mayBeForbidden)
    : context(context), graph(context.graph), kind(kind), leading(context.usable),
      sweep(graph, RouteSearch::Direction::Forward), back(graph, RouteSearch::Direction::Backward),
      forth(graph, RouteSearch::Direction::Forward), wide(graph, context.commands),
      near(graph, context.commands) {
  if (!context.rule.isTransitive)
    return;
  // Without this, each member of a rule would sweep all the common code again.
  std::vector<FileId> targets;
  for (const auto [id, endpoint] : llvm::enumerate(graph.endpoints()))
    if (mayBeForbidden(id))
      targets.push_back(endpoint.file);
  back.run(targets, [&](EdgeId edge) { return leading.test(edge); });
  for (const EdgeId edge : graph.edgeIds())
    if (!back.reached(graph.edge(edge).to))
      leading.reset(edge);
}

bool Trespasses::enters(EdgeId edge) const {
  return leading.test(edge) && ban->isForbidden(graph.edge(edge).endpoint);
}

bool Trespasses::passes(EdgeId edge) const {
  return context.rule.isTransitive && leading.test(edge) &&
         !ban->isForbidden(graph.edge(edge).endpoint);
}

bool Trespasses::passesIntoExcluded(EdgeId edge) const {
  return graph.file(graph.edge(edge).to).kind == FileKind::Excluded && passes(edge);
}

void Trespasses::searchFrom(ArrayRef<EndpointId> from, const Ban &given) {
  ban = &given;
  std::vector<FileId> starts;
  llvm::copy_if(from, std::back_inserter(starts),
                [&](EndpointId id) { return id < graph.files().size() && isFrom(id); });
  swept.clear();
  sweep.run(starts, [&](EdgeId edge) {
    if (!passes(edge))
      return false;
    swept.insert(edge);
    return true;
  });
  for (const FileId holder : sweep.files())
    examine(holder, /*staysInSweep=*/true);
}

void Trespasses::searchBackFrom(ArrayRef<EndpointId> forbidden, const Ban &given) {
  ban = &given;
  std::vector<FileId> includers;
  for (const EndpointId id : forbidden)
    for (const EdgeId edge : graph.edgesInto(graph.endpoints()[id].file))
      if (enters(edge))
        includers.push_back(graph.edge(edge).from);
  back.run(includers, [&](EdgeId edge) { return passesIntoExcluded(edge); });
  for (const FileId holder : back.files())
    examine(holder, /*staysInSweep=*/false);
}

std::optional<Route> Trespasses::endingThroughExcluded(EdgeId line, FileId target, EdgeTest mayTake,
                                                       unsigned mostConditions) {
  if (!mayTake(line))
    return std::nullopt;
  forth.run(graph.edge(line).to,
            [&](EdgeId edge) { return passesIntoExcluded(edge) && mayTake(edge); });
  std::optional<Route> middleAndLast;
  for (const EdgeId last : graph.edgesInto(target)) {
    const unsigned own =
        unsigned(graph.edge(line).isConditional()) + unsigned(graph.edge(last).isConditional());
    const bool isBounded = mostConditions < ManyConditions;
    if (!enters(last) || !mayTake(last) || (isBounded && own > mostConditions))
      continue;
    const unsigned left = isBounded ? mostConditions - own : ManyConditions;
    keepShorter(middleAndLast, joined(forth.route(graph.edge(last).from, left), Route{last}));
  }
  return joined(Route{line}, middleAndLast);
}

std::vector<Trespasses::Exit> Trespasses::exitsOf(FileId holder) {
  std::vector<Exit> exits;
  for (const EdgeId line : graph.edgesFrom(holder)) {
    if (enters(line))
      exits.push_back({line, graph.edge(line).to, Ending(graph, line)});
    if (!passesIntoExcluded(line))
      continue;

    forth.run(graph.edge(line).to, [&](EdgeId edge) { return passesIntoExcluded(edge); });
    std::set<FileId> targets;
    for (const FileId excluded : forth.files())
      for (const EdgeId last : graph.edgesFrom(excluded))
        if (enters(last))
          targets.insert(graph.edge(last).to);
    for (const FileId target : targets)
      exits.push_back(
          {line, target, Ending(graph, line, [this, line, target](EdgeTest mayTake, unsigned most) {
             return endingThroughExcluded(line, target, mayTake, most);
           })});
  }
  return exits;
}

Trespasses::Found &Trespasses::entryFor(EdgeId line, FileId target) {
  const auto [entry, isNew] =
      all.try_emplace({graph.edge(line).from, graph.edge(line).line, target});
  if (isNew) {
    entry->second.finding = Finding::at(graph, line, kind);
    entry->second.finding.target = graph.file(target).name;
  }
  return entry->second;
}

void Trespasses::examine(FileId holder, bool staysInSweep) {
  if (!graph.isBlamable(holder))
    return;
  const std::vector<Exit> exits = exitsOf(holder);
  if (exits.empty())
    return;

  auto mayTake = [this, staysInSweep](EdgeId edge) {
    return staysInSweep ? swept.contains(edge) : passes(edge);
  };
  wide.search(holder, mayTake);
  auto origins = std::make_shared<std::vector<FileId>>();
  llvm::copy_if(wide.files(), std::back_inserter(*origins), [&](FileId id) { return isFrom(id); });
  if (origins->empty())
    return;
  near.search(holder, [this, mayTake](EdgeId edge) {
    return mayTake(edge) && !ban->answersForItself(graph.edge(edge).to);
  });

  for (const Exit &exit : exits) {
    auto affected = origins;
    if (context.ignoresInactive) {
      affected = std::make_shared<std::vector<FileId>>();
      llvm::copy_if(*origins, std::back_inserter(*affected), [&](FileId origin) {
        return wide.best(origin, exit.ending).evidence != Evidence::Inactive;
      });
      if (affected->empty())
        continue;
    }
    Found &found = entryFor(exit.line, exit.target);
    found.affected.push_back(affected);
    addSources(found, exit);
    addRoundabout(found.finding, exit, *affected);
    if (context.tracksParticipants()) {
      found.finding.touchesChange |= markParticipants(*affected);
      found.finding.touchesChange |= markParticipantsAfter(exit);
    }
  }
}

void Trespasses::addSources(Found &found, const Exit &exit) {
  Finding &finding = found.finding;
  for (const FileId file : near.files()) {
    if (!isFrom(file))
      continue;
    Source source = near.best(file, exit.ending);
    if (source.evidence == Evidence::Inactive && context.ignoresInactive)
      continue;
    // The first source is kept as the best, and the headline speaks of it.
    const bool isBest =
        found.sources.empty() ||
        std::pair(source.rank(), file) < std::pair(found.sources[0].rank(), found.sources[0].file);
    if (isBest)
      finding.message = ban->describe(graph.edge(source.route.back()));
    found.sources.push_back(std::move(source));
    if (isBest)
      std::swap(found.sources.front(), found.sources.back());
  }
}

/// The farthest file is the one whose author least expects to depend on the line.
void Trespasses::addRoundabout(Finding &finding, const Exit &exit, ArrayRef<FileId> affected) {
  constexpr size_t MostTries = 4;
  for (const FileId file : llvm::reverse(affected.take_back(MostTries))) {
    if (!finding.indirectExample.empty() || near.reachesHolder(file))
      continue;
    Source source = wide.best(file, exit.ending);
    if (source.evidence != Evidence::Inactive)
      finding.indirectExample = std::move(source.route);
  }
}

/// Marks what lies on a route from one of `origins` to the holder. Returns whether it has changed.
bool Trespasses::markParticipants(ArrayRef<FileId> origins) {
  forth.run(origins, [&](EdgeId edge) {
    const bool isOnRoute = passes(edge) && wide.reachesHolder(graph.edge(edge).to);
    if (isOnRoute)
      context.involve(edge);
    return isOnRoute;
  });
  return llvm::any_of(forth.files(), [&](FileId file) { return context.isChanged(file); });
}

/// The same for the line, and for the excluded files that follow it.
bool Trespasses::markParticipantsAfter(const Exit &exit) {
  context.involve(exit.line);
  if (enters(exit.line))
    return false;
  forth.run(graph.edge(exit.line).to, [&](EdgeId edge) {
    if (passesIntoExcluded(edge) || enters(edge))
      context.involve(edge);
    return passesIntoExcluded(edge);
  });
  return llvm::any_of(forth.files(), [&](FileId file) { return context.isChanged(file); });
}

std::vector<Finding> Trespasses::takeFindings() {
  std::vector<Finding> findings;
  SparseSet counted;
  for (auto &[key, found] : all) {
    Finding &finding = findings.emplace_back(std::move(found.finding));
    std::ranges::stable_sort(found.sources, {},
                             [](const Source &s) { return std::pair(s.file, s.rank()); });
    const auto repeats = std::ranges::unique(found.sources, {}, &Source::file);
    found.sources.erase(repeats.begin(), repeats.end());
    finding.sources = std::move(found.sources);
    finding.useBestRouteOf(finding.sources);

    counted.clear();
    for (const SharedFiles &files : found.affected)
      finding.affected += llvm::count_if(*files, [&](FileId id) { return counted.insert(id); });
  }
  all.clear();
  return findings;
}

} // namespace layerlint
