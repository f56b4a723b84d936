#include "checks/Trespasses.h"
#include "checks/select/Partition.h"
#include "support/Words.h"

#include <set>

namespace layerlint {
namespace {

struct Layer {
  const Selector *selector;
  /// 0 is the top; peers have one level.
  size_t level;
};

std::vector<Layer> layersOf(const Rule &rule) {
  std::vector<Layer> layers;
  for (const auto [level, row] : llvm::enumerate(rule.rows))
    for (const Selector &selector : row)
      layers.push_back({&selector, level});
  return layers;
}

std::vector<Binding> bindingsOfLayers(ArrayRef<Layer> layers, Matcher &matcher) {
  std::vector<const Selector *> selectors;
  for (const Layer &layer : layers)
    selectors.push_back(layer.selector);
  return matcher.bindings(selectors);
}

/// Returns the members that are in a higher layer already.
std::vector<EndpointId> addLayer(Partition &partition, const Layer &layer, Matcher &matcher,
                                 const Binding &binding) {
  return partition.add({describe({layer.selector->front()}, binding), binding,
                        matcher.select(*layer.selector, binding).members()});
}

void searchLayers(CheckContext &context, ArrayRef<Layer> layers, const Partition &partition,
                  Trespasses &trespasses) {
  auto isLayered = [&](FileId id) {
    return context.graph.isBlamable(id) && partition.partOf(id) != NoId;
  };
  for (uint32_t own = 0; own < layers.size(); ++own) {
    auto isOwn = [&](FileId id) { return partition.partOf(id) == own; };
    auto isAboveOrBeside = [&](EndpointId id) {
      const uint32_t other = partition.partOf(id);
      return other != NoId && other != own && layers[other].level <= layers[own].level;
    };
    auto headline = [&](const Edge &entry) {
      const uint32_t other = partition.partOf(entry.endpoint);
      return "the layer " + partition.parts()[own].name + " may not " + context.verb().str() + " " +
             context.graph.file(entry.to).name + ", which is in " +
             (layers[other].level == layers[own].level ? "its peer " : "the higher layer ") +
             partition.parts()[other].name;
    };
    trespasses.searchFrom(partition.parts()[own].members,
                          {isOwn, isAboveOrBeside, isLayered, headline});
  }
}

} // namespace

std::vector<Finding> checkLayers(CheckContext &context) {
  const std::vector<Layer> layers = layersOf(context.rule);
  Trespasses trespasses(context, FindingKind::Layers, [](EndpointId) { return true; });
  Partition partition(context.graph);
  llvm::BitVector isAssigned(context.graph.endpoints().size());
  for (const Binding &binding : bindingsOfLayers(layers, context.matcher)) {
    partition.clear();
    for (const Layer &layer : layers) {
      addLayer(partition, layer, context.matcher, binding);
      for (const EndpointId id : partition.parts().back().members)
        isAssigned.set(id);
    }
    searchLayers(context, layers, partition, trespasses);
  }

  std::vector<Finding> findings = trespasses.takeFindings();
  if (!context.rule.covers)
    return findings;
  for (const FileId file : context.matcher.blamable(context.matcher.select(*context.rule.covers))) {
    if (isAssigned.test(file))
      continue;
    findings.push_back(context.findingAbout(file, FindingKind::Unassigned,
                                            context.graph.file(file).name + " is in no layer"));
    findings.back().help = "move it into a layer, or add it to one in the config";
  }
  return findings;
}

void checkLayersAreApart(const IncludeGraph &graph, const Rule &rule, Matcher &matcher,
                         ErrorList &errors) {
  const std::vector<Layer> layers = layersOf(rule);
  Partition partition(graph);
  std::set<std::pair<uint32_t, size_t>> reported;
  for (const Binding &binding : bindingsOfLayers(layers, matcher)) {
    partition.clear();
    for (const auto [index, layer] : llvm::enumerate(layers)) {
      for (const EndpointId id : addLayer(partition, layer, matcher, binding)) {
        const File &file = graph.file(graph.endpoints()[id].file);
        const uint32_t first = partition.partOf(id);
        if ((file.kind == FileKind::Excluded && !file.scanned) ||
            !reported.emplace(first, index).second)
          continue;
        errors.add(layer.selector->front().location,
                   file.name + " is in two layers, " + inQuotes(partition.parts()[first].name) +
                       " and " + inQuotes(partition.parts()[index].name),
                   "take it out of one, with a group that has a '!' pattern");
      }
    }
  }
}

} // namespace layerlint
