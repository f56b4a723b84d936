// The parts become the files of a second, small graph, so that `findCycles` works for parts too.
#include "checks/Acyclic.h"
#include "checks/Partition.h"
#include "graph/GraphBuilder.h"

#include <llvm/ADT/STLExtras.h>

#include <cassert>
#include <map>

namespace layerlint {
namespace {

/// An edge of the graph of parts. It stands for all the routes from one part to another that have
/// the same evidence and the same condition.
struct PartLink {
  uint32_t from, to;
  Evidence evidence;
  std::string condition;

  auto operator<=>(const PartLink &) const = default;
};
using PartLinks = std::map<PartLink, std::vector<Route>>;

/// The part of each file. A file of inline definitions that would be a part by itself, as `x-inl.h`
/// is under a component capture, joins the part of the header that it is used with.
std::vector<uint32_t> partOfEachFile(const Partition &parts, const IncludeGraph &graph) {
  std::vector<uint32_t> partOf(graph.files().size());
  for (const FileId file : graph.fileIds())
    partOf[file] = parts.partOf(file);
  auto joinIfInlines = [&](FileId inlines, FileId header) {
    const uint32_t own = parts.partOf(inlines);
    if (own != NoId && parts.partOf(header) != NoId && parts.parts()[own].members.size() == 1 &&
        holdsInlinesOf(graph.file(inlines).name, graph.file(header).name))
      partOf[inlines] = parts.partOf(header);
  };
  for (const Edge &edge : graph.edges()) {
    joinIfInlines(edge.from, edge.to);
    joinIfInlines(edge.to, edge.from);
  }
  return partOf;
}

/// Finds the routes that lead from one part to another. A route is one line, except that under a
/// transitive rule it may go on through files that are in no part.
PartLinks linksBetween(const Partition &parts, CheckContext &context) {
  const IncludeGraph &graph = context.graph;
  const std::vector<uint32_t> partOf = partOfEachFile(parts, graph);
  PartLinks links;
  ConditionTable conditions(graph);
  RouteSearch search(graph, RouteSearch::Direction::Forward);
  for (const EdgeId line : context.usableEdges.set_bits()) {
    const uint32_t from = partOf[graph.edge(line).from];
    if (from == NoId)
      continue;
    SmallVector<uint32_t> entered{from, NoId};
    auto addLink = [&](EdgeId last, llvm::function_ref<Route()> makeRoute) {
      const uint32_t to = partOf[graph.edge(last).to];
      if (llvm::is_contained(entered, to))
        return;
      Route route = makeRoute();
      const Evidence evidence = context.commands.evidenceOf(route);
      if (evidence == Evidence::Inactive && context.ignoresInactive)
        return;
      entered.push_back(to);
      // A route whose conditions may exclude each other gets one that nothing else implies.
      const std::optional<EdgeId> strongest = conditions.strongestEdgeOf(route);
      std::string condition =
          strongest ? graph.edge(*strongest).condition.str() : "edge " + std::to_string(line);
      links[{from, to, evidence, std::move(condition)}].push_back(std::move(route));
    };
    addLink(line, [&] { return Route{line}; });
    if (!context.rule.isTransitive || partOf[graph.edge(line).to] != NoId)
      continue;

    search.run(graph.edge(line).to, [&](EdgeId edge) {
      return context.usableEdges.test(edge) && partOf[graph.edge(edge).to] == NoId;
    });
    for (const FileId between : search.files())
      for (const EdgeId last : graph.edgesFrom(between))
        if (context.usableEdges.test(last))
          addLink(last,
                  [&] { return *joined(joined(Route{line}, search.route(between)), Route{last}); });
  }
  return links;
}

/// Builds the graph of parts. The `line` of each edge is its position in `links`. A cycle between
/// parts need not lie within one compile command, so a single command takes all the edges.
IncludeGraph graphOfParts(size_t partCount, const PartLinks &links) {
  GraphBuilder builder;
  for (size_t part = 0; part < partCount; ++part)
    builder.addFile({.name = std::to_string(part)});
  std::vector<EdgeId> active, taken;
  for (const auto [index, link] : llvm::enumerate(llvm::make_first_range(links))) {
    const EdgeId edge = builder.addEdge({.from = link.from,
                                         .to = link.to,
                                         .line = unsigned(index),
                                         .evidence = link.evidence,
                                         .condition = link.condition});
    if (link.evidence == Evidence::Active)
      active.push_back(edge);
    if (link.evidence != Evidence::Inactive)
      taken.push_back(edge);
  }
  builder.addCommand(Evidence::Active, active);
  builder.addCommand(Evidence::Inferred, taken);
  return builder.finish();
}

/// Makes the finding for a route from one part to another, which is the start of `cycle`.
Finding findingBetweenParts(const Partition::Part &from, const Partition::Part &to,
                            const Route &route, const CycleEdge &cycle,
                            const CheckContext &context) {
  const IncludeGraph &graph = context.graph;
  Finding finding = findingOnCycle(graph, cycle);
  finding.target = graph.targetName(graph.edge(route.back()));
  finding.message = from.name + " depends on " + to.name + ", which leads back to it";
  finding.cycle.fromPart = from.shortName;
  finding.cycle.toPart = to.shortName;
  finding.participants = context.participants(
      llvm::to_vector(llvm::map_range(route, [&](EdgeId edge) { return graph.edge(edge).from; })));
  return finding;
}

} // namespace

Finding findingOnCycle(const IncludeGraph &graph, const CycleEdge &cycle) {
  Finding finding = Finding::at(graph, cycle.edge, FindingKind::Acyclic);
  finding.cycle.group = cycle.group;
  finding.affected = std::vector{graph.edge(cycle.edge).from};
  finding.origins = {
      {graph.edge(cycle.edge).from, cycle.evidence, cycle.mayBeInfeasible, cycle.cycle}};
  finding.useBestRouteOf(finding.origins);
  return finding;
}

std::vector<Finding> checkPartCycles(const AcyclicOptions &options, CheckContext &context) {
  const IncludeGraph &graph = context.graph;
  const Partition parts = Partition::ofMembers(context, options.members);
  context.hasNoFileToCheck = !parts.hasProjectFile(graph);
  const PartLinks links = linksBetween(parts, context);
  const auto byLine = llvm::to_vector(llvm::make_pointer_range(links));
  const IncludeGraph partGraph = graphOfParts(parts.parts().size(), links);
  assert(partGraph.edges().size() == links.size() && "each link is one edge of the graph of parts");
  CommandIndex commands(partGraph);

  std::vector<Finding> findings;
  std::vector<CycleDependency> dependencies;
  for (const CycleEdge &cycle : findCycles(partGraph, commands, [](EdgeId) { return true; })) {
    const auto &[link, routes] = *byLine[partGraph.edge(cycle.edge).line];
    Route wayBack;
    for (const EdgeId step : llvm::drop_begin(cycle.cycle, cycle.cycle.empty() ? 0 : 1))
      wayBack.append(byLine[partGraph.edge(step).line]->second.front());
    for (const Route &route : routes) {
      llvm::for_each(route, [&](EdgeId edge) { context.markInvolved(edge); });
      dependencies.push_back({cycle.group, link.from, link.to});
      if (!graph.isProjectFile(graph.edge(route.front()).from))
        continue;
      CycleEdge real{route.front(), cycle.group, cycle.evidence, cycle.mayBeInfeasible};
      // A very long cycle is given once for each pair of parts, and not again for each line.
      constexpr size_t MaxRepeatedSteps = 100;
      if (!wayBack.empty() && (wayBack.size() <= MaxRepeatedSteps || &route == &routes.front()))
        real.cycle = *joined(route, wayBack);
      dependencies.back().finding = findings.size();
      findings.push_back(findingBetweenParts(parts.parts()[link.from], parts.parts()[link.to],
                                             route, real, context));
    }
  }
  markCheapestCuts(
      std::move(dependencies), /*isBetweenParts=*/true,
      [&](uint32_t part) { return parts.parts()[part].shortName; }, findings);
  return findings;
}

} // namespace layerlint
