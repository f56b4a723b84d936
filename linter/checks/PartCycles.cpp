// The parts become the files of a second, small graph, so that `findCycles` works for parts too.
#include "checks/PartCycles.h"

#include "checks/Partition.h"
#include "graph/GraphBuilder.h"

#include <llvm/ADT/STLExtras.h>

#include <cassert>
#include <map>

namespace layerlint {
namespace {

/// An edge of the graph of parts. It stands for all the routes from one part to another that have
/// the same evidence and are either all conditional or all not.
struct PartLink {
  uint32_t from, to;
  Evidence evidence;
  bool isConditional;

  auto operator<=>(const PartLink &) const = default;
};
using PartLinks = std::map<PartLink, std::vector<Route>>;

/// Finds the routes that lead from one part to another. A route is one line, except that under a
/// transitive rule it may go on through files that are in no part.
PartLinks linksBetween(const Partition &parts, CheckContext &context) {
  const IncludeGraph &graph = context.graph;
  PartLinks links;
  RouteSearch search(graph, RouteSearch::Direction::Forward);
  for (const EdgeId line : context.usableEdges.set_bits()) {
    const uint32_t from = parts.partOf(graph.edge(line).from);
    if (from == NoId)
      continue;
    SmallVector<uint32_t> entered{from, NoId};
    auto addLink = [&](EdgeId last, llvm::function_ref<Route()> makeRoute) {
      const uint32_t to = parts.partOf(graph.edge(last).to);
      if (llvm::is_contained(entered, to))
        return;
      Route route = makeRoute();
      const Evidence evidence = context.commands.evidenceOf(route);
      if (evidence == Evidence::Inactive && context.ignoresInactive)
        return;
      entered.push_back(to);
      const bool isConditional =
          llvm::any_of(route, [&](EdgeId edge) { return graph.edge(edge).isConditional(); });
      links[{from, to, evidence, isConditional}].push_back(std::move(route));
    };
    addLink(line, [&] { return Route{line}; });
    if (!context.rule.isTransitive || parts.partOf(graph.edge(line).to) != NoId)
      continue;

    search.run(graph.edge(line).to, [&](EdgeId edge) {
      return context.usableEdges.test(edge) && parts.partOf(graph.edge(edge).to) == NoId;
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
                                         .condition = link.isConditional ? "#if" : ""});
    if (link.evidence == Evidence::Active)
      active.push_back(edge);
    if (link.evidence != Evidence::Inactive)
      taken.push_back(edge);
  }
  builder.addCommand(Evidence::Active, std::move(active));
  builder.addCommand(Evidence::Inferred, std::move(taken));
  return builder.finish();
}

} // namespace

Finding findingOnCycle(const IncludeGraph &graph, const CycleEdge &cycle) {
  Finding finding = Finding::at(graph, cycle.edge, FindingKind::Acyclic);
  finding.cycleGroup = cycle.group;
  finding.affected = 1;
  finding.sources = {
      {graph.edge(cycle.edge).from, cycle.evidence, cycle.mayBeInfeasible, cycle.cycle}};
  finding.useBestRouteOf(finding.sources);
  return finding;
}

std::vector<Finding> checkPartCycles(const AcyclicOptions &options, CheckContext &context) {
  const IncludeGraph &graph = context.graph;
  const Partition parts = Partition::ofMembers(context, options.members);
  context.hasNoFileToCheck = llvm::none_of(
      graph.fileIds(), [&](FileId id) { return graph.isBlamable(id) && parts.partOf(id) != NoId; });
  const PartLinks links = linksBetween(parts, context);
  const auto byLine = llvm::to_vector(llvm::make_pointer_range(links));
  const IncludeGraph partGraph = graphOfParts(parts.parts().size(), links);
  assert(partGraph.edges().size() == links.size() && "each link is one edge of the graph of parts");
  CommandIndex commands(partGraph);

  std::vector<Finding> findings;
  for (const CycleEdge &cycle : findCycles(partGraph, commands, [](EdgeId) { return true; })) {
    const auto &[link, routes] = *byLine[partGraph.edge(cycle.edge).line];
    const Partition::Part &from = parts.parts()[link.from], &to = parts.parts()[link.to];
    for (const Route &route : routes) {
      llvm::for_each(route, [&](EdgeId edge) { context.markInvolved(edge); });
      if (!graph.isBlamable(graph.edge(route.front()).from))
        continue;
      CycleEdge real{route.front(), cycle.group, cycle.evidence, cycle.mayBeInfeasible};
      for (const EdgeId step : cycle.cycle)
        real.cycle.append(step == cycle.edge ? route
                                             : byLine[partGraph.edge(step).line]->second.front());

      Finding &finding = findings.emplace_back(findingOnCycle(graph, real));
      finding.target = graph.file(graph.edge(route.back()).to).name;
      finding.message = from.name + " depends on " + to.name + ", which leads back to it";
      finding.fromPart = from.binding.empty() ? from.name : valuesOf(from.binding);
      finding.toPart = to.binding.empty() ? to.name : valuesOf(to.binding);
      finding.format1FromPart = finding.fromPart;
      finding.format1ToPart = finding.toPart;
      finding.participants = context.participants(llvm::to_vector(
          llvm::map_range(route, [&](EdgeId edge) { return graph.edge(edge).from; })));
    }
  }
  return findings;
}

} // namespace layerlint
