// The `layers` rule: a layer may include only the layers below it.
#include "checks/Partition.h"
#include "checks/ViolationFinder.h"
#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>

#include <cassert>
#include <set>

namespace layerlint {
namespace {

struct Layer {
  const Selector *selector;
  /// The top level is 0. Peers have the same level.
  size_t level;
};

std::vector<Layer> layersOf(const LayersOptions &options) {
  std::vector<Layer> layers;
  for (const auto [level, peers] : llvm::enumerate(options.levels))
    for (const Selector &selector : peers)
      layers.push_back({&selector, level});
  return layers;
}

/// Adds the layer's files as the next part. Returns those that an earlier layer already has.
std::vector<EndpointId> addLayer(Partition &partition, const Layer &layer, SelectorIndex &selectors,
                                 const Binding &binding) {
  return partition.add({describe({layer.selector->front()}, binding), binding,
                        selectors.select(*layer.selector, binding).members()});
}

/// The edges that enter a layer from any place but a higher layer. Each violating route ends in
/// one.
std::vector<EdgeId> upwardEdges(const IncludeGraph &graph, ArrayRef<Layer> layers,
                                const Partition &partition) {
  // A route can enter a file by a spelling that is in another layer than the file's path.
  SparseSet hasSpellings;
  for (const Endpoint &endpoint : graph.endpoints().drop_front(graph.files().size()))
    hasSpellings.insert(endpoint.file);
  std::vector<EdgeId> upward;
  for (const EdgeId id : graph.allEdgeIds()) {
    const Hop &edge = graph.hop(id);
    const uint32_t from = partition.partOf(edge.from), to = partition.partOf(edge.endpoint);
    if (to != NoId && (from == NoId || hasSpellings.contains(edge.from) ||
                       (from != to && layers[to].level <= layers[from].level)))
      upward.push_back(id);
  }
  return upward;
}

/// `coversProject` says that the rule has one set of layers, which pays for a pass over all edges.
void searchLayers(CheckContext &context, ArrayRef<Layer> layers, const Partition &partition,
                  bool coversProject, ViolationFinder &finder) {
  const std::vector<EdgeId> upward =
      coversProject ? upwardEdges(context.graph, layers, partition) : std::vector<EdgeId>();
  assert(partition.parts().size() == layers.size() && "each layer is the part of the same index");
  auto isInAnyLayer = [&](FileId id) {
    return context.graph.isProjectFile(id) && partition.partOf(id) != NoId;
  };
  for (uint32_t own = 0; own < layers.size(); ++own) {
    auto isOwn = [&](FileId id) { return partition.partOf(id) == own; };
    auto isHigherOrPeer = [&](EndpointId id) {
      const uint32_t other = partition.partOf(id);
      return other != NoId && other != own && layers[other].level <= layers[own].level;
    };
    auto message = [&](const Edge &entry) {
      const uint32_t other = partition.partOf(entry.endpoint);
      return "the layer " + partition.parts()[own].name + " may not " +
             verbFor(context.rule, entry) + " " + context.graph.targetName(entry) +
             ", which is in " +
             (layers[other].level == layers[own].level ? "its peer " : "the higher layer ") +
             partition.parts()[other].name;
    };
    const ForbiddenDependency dependency{isOwn, isHigherOrPeer, isInAnyLayer, message};
    if (coversProject)
      finder.searchThrough(upward, dependency);
    else
      finder.searchForward(partition.parts()[own].members, dependency);
  }
}

/// Reports one shared file for each pair of layers that overlap.
void reportOverlaps(const LayersOptions &options, const RuleContext &context) {
  const IncludeGraph &graph = context.graph;
  const std::vector<Layer> layers = layersOf(options);
  Partition partition(graph);
  std::set<std::pair<uint32_t, size_t>> reported;
  for (const Binding &binding : context.bindings(options.selectors())) {
    partition.clear();
    for (const auto [index, layer] : llvm::enumerate(layers)) {
      for (const EndpointId id : addLayer(partition, layer, context.selectors, binding)) {
        const File &file = graph.file(graph.endpoints()[id].file);
        const uint32_t first = partition.partOf(id);
        // A generated header may be in one layer by its path, and in another by its build folder.
        if ((file.kind == FileKind::Excluded && !file.scanned) ||
            !graph.endpoints()[id].otherName.empty() || !reported.emplace(first, index).second)
          continue;
        context.errors.add(layer.selector->front().location,
                           file.name + " is in two layers, " +
                               inQuotes(partition.parts()[first].name) + " and " +
                               inQuotes(partition.parts()[index].name),
                           "take it out of one, with a group that has a '!' pattern");
      }
    }
  }
}

} // namespace

std::vector<Finding> check(const LayersOptions &options, CheckContext &context) {
  const std::vector<Layer> layers = layersOf(options);
  ViolationFinder finder(context, FindingKind::Layers);
  Partition partition(context.graph);
  llvm::BitVector isInALayer(context.graph.endpoints().size());
  for (const Binding &binding : context.bindings(options.selectors())) {
    partition.clear();
    for (const Layer &layer : layers) {
      addLayer(partition, layer, context.selectors, binding);
      for (const EndpointId id : partition.parts().back().members)
        isInALayer.set(id);
    }
    searchLayers(context, layers, partition, binding.empty(), finder);
  }

  std::vector<Finding> findings = finder.takeFindings();
  context.addUncovered([&](FileId file) { return isInALayer.test(file); }, "is in no layer",
                       "move it into a layer, or add it to one in the config", findings);
  return findings;
}

void validate(const LayersOptions &options, const RuleContext &context, bool isFullyRead) {
  const Rule &rule = context.rule;
  if (isFullyRead && !rule.isOptional && !rule.covers && options.selectors().size() == 1)
    context.errors.add(rule.location, "this rule has one layer, so it could never fail",
                       "list two layers or more, or add `covers`");
  // A group whose patterns were all refused selects every file, and so overlaps every layer.
  if (llvm::none_of(context.groups(),
                    [](const GroupDefinition &group) { return group.selector->empty(); }))
    reportOverlaps(options, context);
}

} // namespace layerlint
