// The parts become the files of a second, small graph, so that one search for cycles serves both.
#include "checks/PartCycles.h"

#include "checks/select/Partition.h"
#include "graph/GraphBuilder.h"

namespace layerlint {
namespace {

/// Routes from one part into another that are alike for the search.
struct LinkKind {
  uint32_t from, to;
  Evidence evidence;
  bool isConditional;

  auto operator<=>(const LinkKind &) const = default;
};
using PartLinks = std::map<LinkKind, std::vector<Route>>;

/// A route is one line, or for a transitive rule, goes on through files that are in no part.
PartLinks linksBetween(const Partition &parts, CheckContext &context) {
  const IncludeGraph &graph = context.graph;
  PartLinks links;
  RouteSearch search(graph, RouteSearch::Direction::Forward);
  for (const EdgeId line : context.usable.set_bits()) {
    const uint32_t from = parts.partOf(graph.edge(line).from);
    if (from == NoId)
      continue;
    SmallVector<uint32_t> entered{from, NoId};
    auto link = [&](EdgeId last, llvm::function_ref<Route()> makeRoute) {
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
    link(line, [&] { return Route{line}; });
    if (!context.rule.isTransitive || parts.partOf(graph.edge(line).to) != NoId)
      continue;

    search.run(graph.edge(line).to, [&](EdgeId edge) {
      return context.usable.test(edge) && parts.partOf(graph.edge(edge).to) == NoId;
    });
    for (const FileId between : search.files())
      for (const EdgeId last : graph.edgesFrom(between))
        if (context.usable.test(last))
          link(last,
               [&] { return *joined(joined(Route{line}, search.route(between)), Route{last}); });
  }
  return links;
}

/// An edge's line is the position of its kind in `links`. Parts depend on each other whichever
/// commands compile them, so one command takes all the edges.
IncludeGraph graphOfParts(size_t partCount, const PartLinks &links) {
  GraphBuilder builder;
  for (size_t part = 0; part < partCount; ++part)
    builder.addFile({.name = std::to_string(part)});
  std::vector<EdgeId> active, taken;
  for (const auto [index, kind] : llvm::enumerate(llvm::make_first_range(links))) {
    const EdgeId edge = builder.addEdge({.from = kind.from,
                                         .to = kind.to,
                                         .line = unsigned(index),
                                         .evidence = kind.evidence,
                                         .condition = kind.isConditional ? "#if" : ""});
    if (kind.evidence == Evidence::Active)
      active.push_back(edge);
    if (kind.evidence != Evidence::Inactive)
      taken.push_back(edge);
  }
  builder.addCommand(Evidence::Active, std::move(active));
  builder.addCommand(Evidence::Inferred, std::move(taken));
  return builder.finish();
}

} // namespace

Finding findingOnCycle(const IncludeGraph &graph, const CycleEdge &cycle) {
  Finding finding = Finding::at(graph, cycle.edge, FindingKind::Acyclic);
  finding.cycleGroup = cycle.set;
  finding.affected = 1;
  finding.sources = {
      {graph.edge(cycle.edge).from, cycle.evidence, cycle.mayBeInfeasible, cycle.cycle}};
  finding.useBestRouteOf(finding.sources);
  return finding;
}

std::vector<Finding> checkPartCycles(CheckContext &context) {
  const IncludeGraph &graph = context.graph;
  const std::vector<Selector> &members = context.rule.rows.front();
  const Partition parts = Partition::ofMembers(graph, context.matcher, members);
  const PartLinks links = linksBetween(parts, context);
  const auto byLine = llvm::to_vector(llvm::make_pointer_range(links));
  const IncludeGraph small = graphOfParts(parts.parts().size(), links);
  CommandIndex commands(small);

  std::vector<Finding> findings;
  for (const CycleEdge &cycle : findCycles(small, commands, [](EdgeId) { return true; })) {
    const auto &[kind, routes] = *byLine[small.edge(cycle.edge).line];
    const Partition::Part &from = parts.parts()[kind.from], &to = parts.parts()[kind.to];
    for (const Route &route : routes) {
      llvm::for_each(route, [&](EdgeId edge) { context.involve(edge); });
      if (!graph.isBlamable(graph.edge(route.front()).from))
        continue;
      CycleEdge real{route.front(), cycle.set, cycle.evidence, cycle.mayBeInfeasible};
      for (const EdgeId step : cycle.cycle)
        real.cycle.append(step == cycle.edge ? route
                                             : byLine[small.edge(step).line]->second.front());

      Finding &finding = findings.emplace_back(findingOnCycle(graph, real));
      finding.target = graph.file(graph.edge(route.back()).to).name;
      finding.message = from.name + " depends on " + to.name + ", which leads back to it";
      finding.fromPart = from.binding.empty() ? from.name : valuesOf(from.binding);
      finding.toPart = to.binding.empty() ? to.name : valuesOf(to.binding);
      finding.touchesChange = llvm::any_of(
          route, [&](EdgeId edge) { return context.isChanged(graph.edge(edge).from); });
    }
  }
  return findings;
}

} // namespace layerlint
