#include "checks/ViolationFinder.h"

#include <llvm/ADT/STLExtras.h>

#include <set>

namespace layerlint {

ViolationFinder::ViolationFinder(CheckContext &context, FindingKind kind,
                                 llvm::function_ref<bool(EndpointId)> mayBeTarget)
    : context(context), graph(context.graph), kind(kind), relevantEdges(context.usableEdges),
      outerForward(RouteSearch::ofAllEdges(graph, RouteSearch::Direction::Forward)),
      outerBackward(RouteSearch::ofAllEdges(graph, RouteSearch::Direction::Backward)),
      inner(RouteSearch::ofAllEdges(graph, RouteSearch::Direction::Forward)),
      allRoutes(graph, context.commands), originRoutes(graph, context.commands) {
  if (!context.rule.isTransitive)
    return;
  if (!mayBeTarget) {
    dropDeadEndsOutside();
    return;
  }
  // Drop the edges that lead to no target, or the search of each dependency would walk through all
  // of the project's common code again.
  std::vector<FileId> targets;
  for (const auto [id, endpoint] : llvm::enumerate(graph.endpoints()))
    if (mayBeTarget(id))
      targets.push_back(endpoint.file);
  outerBackward.run(targets, [&](EdgeId edge) { return relevantEdges.test(edge); });
  for (const EdgeId edge : graph.allEdgeIds())
    if (!outerBackward.reached(graph.hop(edge).to))
      relevantEdges.reset(edge);
}

/// Unless the rule can forbid what a library includes, its inside matters only where it leads back
/// into the project. Searching all of it again for each line would take most of the time.
void ViolationFinder::dropDeadEndsOutside() {
  if (kind != FindingKind::Allow && llvm::any_of(context.rule.selectors(), [&](const Selector *s) {
        return context.selectors.hasHeaderPattern(*s);
      }))
    return;
  const auto implicit = llvm::drop_begin(graph.allEdgeIds(), graph.edges().size());
  std::vector<FileId> entered;
  for (const EdgeId id : implicit)
    if (graph.isOutside(graph.hop(id).from) && !graph.isOutside(graph.hop(id).to))
      entered.push_back(graph.hop(id).to);
  outerBackward.run(entered, [&](EdgeId id) { return graph.isOutside(graph.hop(id).from); });
  for (const EdgeId id : implicit)
    if (graph.isOutside(graph.hop(id).from) && !outerBackward.reached(graph.hop(id).to))
      relevantEdges.reset(id);
}

/// `allow` does not judge what one outside header includes of another.
bool ViolationFinder::entersTarget(EdgeId edge) const {
  return relevantEdges.test(edge) && dependency->isTarget(graph.hop(edge).endpoint) &&
         (kind != FindingKind::Allow || !isInsideLibrary(edge));
}

/// Whether a route may go on through the edge. A route ends at the first target that it enters.
bool ViolationFinder::mayPass(EdgeId edge) const {
  return context.rule.isTransitive && relevantEdges.test(edge) && !entersTarget(edge);
}

bool ViolationFinder::mayPassOutOfProject(EdgeId edge) const {
  return mayPass(edge) && !graph.isProjectFile(graph.hop(edge).to);
}

void ViolationFinder::searchForward(ArrayRef<EndpointId> from,
                                    const ForbiddenDependency &forbidden) {
  dependency = &forbidden;
  searchFrom(from, [](EdgeId) { return true; });
}

void ViolationFinder::searchThrough(ArrayRef<EdgeId> entries,
                                    const ForbiddenDependency &forbidden) {
  dependency = &forbidden;
  std::vector<FileId> includers;
  for (const EdgeId edge : entries)
    if (entersTarget(edge))
      includers.push_back(graph.hop(edge).from);
  outerBackward.run(includers, [&](EdgeId edge) { return mayPass(edge); });
  searchFrom(outerBackward.files(),
             [&](EdgeId edge) { return outerBackward.reached(graph.hop(edge).to); });
}

void ViolationFinder::searchFrom(ArrayRef<EndpointId> from, EdgeTest leadsToTarget) {
  if (isPastLimit())
    return;
  std::vector<FileId> starts;
  llvm::copy_if(from, std::back_inserter(starts),
                [&](EndpointId id) { return id < graph.files().size() && isFrom(id); });
  edgesReached.clear();
  outerForward.run(starts, [&](EdgeId edge) {
    if (!leadsToTarget(edge) || !mayPass(edge))
      return false;
    edgesReached.insert(edge);
    return true;
  });
  for (const FileId file : outerForward.files())
    examineFile(file, [this](EdgeId edge) { return edgesReached.contains(edge); });
}

void ViolationFinder::searchBackward(ArrayRef<EndpointId> targets,
                                     const ForbiddenDependency &forbidden) {
  dependency = &forbidden;
  std::vector<FileId> includers;
  for (const EndpointId id : targets)
    graph.forAllEdgesInto(graph.endpoints()[id].file, [&](EdgeId edge) {
      if (entersTarget(edge))
        includers.push_back(graph.hop(edge).from);
    });
  outerBackward.run(includers, [&](EdgeId edge) { return mayPassOutOfProject(edge); });
  for (const FileId file : outerBackward.files())
    examineFile(file, [this](EdgeId edge) { return mayPass(edge); });
}

/// Lists routes that start with `line` and reach `target` through no project file, as
/// `RouteSuffix::Search` asks for.
SmallVector<Route, 1> ViolationFinder::suffixesOutsideProject(EdgeId line, FileId target,
                                                              EdgeTest mayTake,
                                                              ConditionTable *conditions) {
  SmallVector<Route, 1> suffixes;
  if (!mayTake(line))
    return suffixes;
  inner.run(
      graph.hop(line).to, [&](EdgeId edge) { return mayPassOutOfProject(edge) && mayTake(edge); },
      conditions);
  graph.forAllEdgesInto(target, [&](EdgeId last) {
    if (entersTarget(last) && mayTake(last))
      for (const Route &middle : inner.routes(graph.hop(last).from))
        suffixes.push_back(*joined(joined(Route{line}, middle), Route{last}));
  });
  return suffixes;
}

/// For each target that `line` leads to through no project file, the nearest edge into it.
std::map<FileId, EdgeId> ViolationFinder::entriesBehind(EdgeId line) {
  inner.run(graph.hop(line).to, [&](EdgeId edge) { return mayPassOutOfProject(edge); });
  std::map<FileId, EdgeId> entries;
  // One line can bring in hundreds of a library's headers, and is one cause. The nearest is named.
  bool hasLibraryHeader = false;
  for (const FileId file : inner.files())
    graph.forAllEdgesFrom(file, [&](EdgeId last) {
      if (entersTarget(last) && !(isInsideLibrary(last) && std::exchange(hasLibraryHeader, true)))
        entries.try_emplace(graph.hop(last).to, last);
    });
  return entries;
}

std::vector<ViolationFinder::ViolatingLine> ViolationFinder::violatingLinesOf(FileId file) {
  std::vector<ViolatingLine> lines;
  graph.forAllEdgesFrom(file, [&](EdgeId line) {
    if (entersTarget(line))
      lines.push_back({line, line, RouteSuffix(graph, line), /*isDirect=*/true});
    if (!mayPassOutOfProject(line))
      return;
    for (const auto [target, entry] : entriesBehind(line)) {
      auto search = [this, line, target](EdgeTest mayTake, ConditionTable *conditions) {
        return suffixesOutsideProject(line, target, mayTake, conditions);
      };
      lines.push_back({line, entry, RouteSuffix(graph, line, search), /*isDirect=*/false});
    }
  });
  return lines;
}

/// Records the violating lines of `file` that a `from` file reaches by edges that pass `mayTake`.
void ViolationFinder::examineFile(FileId file, const std::function<bool(EdgeId)> &mayTake) {
  if (!graph.isProjectFile(file) || isPastLimit())
    return;
  const std::vector<ViolatingLine> lines = violatingLinesOf(file);
  if (lines.empty())
    return;

  allRoutes.searchInto(file, mayTake);
  std::vector<FileId> reaching;
  llvm::copy_if(allRoutes.files(), std::back_inserter(reaching),
                [&](FileId id) { return isFrom(id); });
  if (reaching.empty())
    return;
  originRoutes.searchInto(file, [this, mayTake](EdgeId edge) {
    return mayTake(edge) && !dependency->isRestricted(graph.hop(edge).to);
  });

  // Direct lines have the same dependents if they are under the same condition, and the same
  // commands take them. The commands matter only if a route is longer than the line itself.
  const bool hasLongRoutes = allRoutes.files().size() > 1;
  llvm::DenseMap<std::tuple<unsigned, StringRef, ArrayRef<uint32_t>>, SharedDependents> shared;
  for (const ViolatingLine &violating : lines) {
    if (!violating.isDirect) {
      record(violating, findDependents(violating, reaching));
      continue;
    }
    const Edge &edge = graph.edge(violating.line);
    const ArrayRef<uint32_t> commands =
        hasLongRoutes ? context.commands.groupsOf(violating.line) : ArrayRef<uint32_t>();
    const auto [entry, isNew] =
        shared.try_emplace({unsigned(edge.evidence), edge.condition, commands});
    if (isNew)
      entry->second = findDependents(violating, reaching);
    record(violating, entry->second);
  }
}

/// `reaching` has the `from` files that reach the line's file, nearest first. Returns null if the
/// rule ignores all of their routes.
ViolationFinder::SharedDependents ViolationFinder::findDependents(const ViolatingLine &violating,
                                                                  ArrayRef<FileId> reaching) {
  if (isPastLimit())
    return nullptr;
  std::vector<FileId> affected;
  llvm::copy_if(reaching, std::back_inserter(affected), [&](FileId file) {
    return !context.ignoresInactive ||
           allRoutes.bestRoute(file, violating.suffix).evidence != Evidence::Inactive;
  });
  if (affected.empty())
    return nullptr;
  auto dependents = std::make_shared<Dependents>();
  dependents->affected = std::move(affected);

  std::vector<Origin> origins;
  for (const FileId file : originRoutes.files()) {
    if (!isFrom(file))
      continue;
    Origin origin = originRoutes.bestRoute(file, violating.suffix);
    if (origin.evidence != Evidence::Inactive || !context.ignoresInactive)
      origins.push_back(std::move(origin));
  }
  dependents->indirectExample = findIndirectExample(violating.suffix, *dependents->affected);
  if (violating.isDirect) {
    dependents->omitsLine = true;
    for (Origin &origin : origins)
      origin.route.pop_back();
    if (dependents->indirectExample)
      dependents->indirectExample->pop_back();
  }
  dependents->setOrigins(std::move(origins));
  if (context.tracksInvolvement())
    dependents->participants = traceRoutes(violating, *dependents->affected);
  routeBytes += dependents->sizeInBytes();
  return dependents;
}

/// Prefers the farthest file, since its author least expects to depend on the line.
std::optional<Route> ViolationFinder::findIndirectExample(const RouteSuffix &suffix,
                                                          ArrayRef<FileId> affected) {
  constexpr size_t MaxTries = 4;
  for (const FileId file : llvm::reverse(affected.take_back(MaxTries))) {
    if (originRoutes.hasRouteFrom(file))
      continue;
    Origin origin = allRoutes.bestRoute(file, suffix);
    if (origin.evidence != Evidence::Inactive)
      return std::move(origin.route);
  }
  return std::nullopt;
}

/// Marks the edges on the routes from `affected` to the line, and through the excluded and outside
/// files after it, as involved. Returns the files on those routes.
std::shared_ptr<const FileSet> ViolationFinder::traceRoutes(const ViolatingLine &violating,
                                                            ArrayRef<FileId> affected) {
  inner.run(affected, [&](EdgeId edge) {
    const bool isOnRoute = mayPass(edge) && allRoutes.hasRouteFrom(graph.hop(edge).to);
    if (isOnRoute)
      context.markInvolved(edge);
    return isOnRoute;
  });
  std::vector<FileId> files = inner.files().vec();
  if (!violating.isDirect) {
    inner.run(graph.hop(violating.line).to, [&](EdgeId edge) {
      if (mayPassOutOfProject(edge) || entersTarget(edge))
        context.markInvolved(edge);
      return mayPassOutOfProject(edge);
    });
    llvm::append_range(files, inner.files());
  }
  return context.participants(files);
}

void ViolationFinder::record(const ViolatingLine &violating, const SharedDependents &dependents) {
  if (!dependents)
    return;
  context.markInvolved(violating.line);
  // Each entry is stored once here, and once more as part of a key when the lists are merged.
  routeBytes += 2 * sizeof(SharedDependents);
  const Edge &edge = graph.edge(violating.line);
  const auto [entry, isNew] =
      violations.try_emplace({edge.from, edge.line, graph.hop(violating.entry).to});
  Violation &violation = entry->second;
  if (isNew) {
    violation.finding = Finding::at(graph, violating.line, kind);
    violation.finding.target = graph.targetName(graph.edge(violating.entry));
  }
  // One line can lead to several files, under different commands. Routes that omit their line can
  // be kept as they are only if it is the one that the finding is on.
  violation.dependents.push_back(
      violating.line == violation.finding.edge
          ? dependents
          : std::make_shared<Dependents>(dependents->completedWith(violating.line)));

  if (!dependents->best)
    return;
  Origin best = *dependents->best;
  best.route = dependents->routeTo(violating.line, best.route);
  auto order = [](const Origin &origin) { return std::pair(origin.rank(), origin.file); };
  if (!violation.best || order(best) < order(*violation.best)) {
    violation.finding.message = dependency->message(graph.edge(best.route.back()));
    violation.finding.help = dependency->help;
    violation.best = std::move(best);
  }
}

std::vector<Finding> ViolationFinder::takeFindings() {
  if (isPastLimit()) {
    context.errors.add(context.rule.location,
                       "the routes that break this rule are past the limit of " +
                           Twine(limits::RouteBytes / limits::MiB) + " MiB",
                       "narrow the rule, or drop `transitive` until it has fewer findings");
    return {};
  }
  std::vector<Finding> findings;
  findings.reserve(violations.size());
  std::map<std::vector<const Dependents *>, Dependents> merged;
  for (auto &[key, violation] : violations) {
    Finding &finding = findings.emplace_back(std::move(violation.finding));
    if (violation.dependents.size() == 1) {
      violation.dependents.front()->applyTo(finding);
      continue;
    }
    std::vector<const Dependents *> parts;
    for (const SharedDependents &part : violation.dependents)
      parts.push_back(part.get());
    const auto [entry, isNew] = merged.try_emplace(parts);
    if (isNew)
      entry->second = mergeDependents(parts, finding.edge);
    entry->second.applyTo(finding);
  }
  violations.clear();
  for (Finding &finding : findings) {
    if (!graph.edge(finding.edge).isImplicit)
      continue;
    finding.message += " (by the option " + optionOf(graph.hop(finding.edge).kind).str() + ")";
    finding.help = "take the header out of this source's forced or precompiled headers";
    finding.chain = edgesOf(finding).size() == 1 ? Route{finding.edge} : finding.chain;
    finding.edge = NoId; // There is no line to waive or to remove.
  }
  return findings;
}

} // namespace layerlint
