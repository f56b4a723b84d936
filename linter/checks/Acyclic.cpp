#include "checks/Check.h"
#include "checks/PartCycles.h"
#include "support/Paths.h"

#include <llvm/ADT/DenseSet.h>

namespace layerlint {
namespace {

/// Whether `inlines` holds the inline definitions of `header`: beside it, or as Boost has them, in
/// a folder of details.
bool holdsInlinesOf(StringRef inlines, StringRef header) {
  const StringRef folder = folderOf(inlines);
  const bool isBelow = llvm::is_contained({"impl", "detail"}, baseName(folder)) &&
                       folderOf(folder) == folderOf(header);
  if (!isHeaderFile(header) || inlines == header || (folder != folderOf(header) && !isBelow))
    return false;
  StringRef suffix = baseName(inlines);
  return suffix.consume_front(baseName(header).drop_back(extensionOf(header).size())) &&
         (llvm::is_contained({".inl", ".ipp", ".tcc", "-inl.h"}, suffix) ||
          suffix == ("-inl" + extensionOf(header)).str());
}

std::vector<Finding> checkFileCycles(CheckContext &context) {
  const IncludeGraph &graph = context.graph;
  const Selection selected = context.matcher.select(context.rule.from);
  std::vector<CycleEdge> cycles = findCycles(graph, context.commands, [&](EdgeId id) {
    const Edge &edge = graph.edge(id);
    return context.usable.test(id) && (context.rule.isTransitive || (selected.contains(edge.from) &&
                                                                     selected.contains(edge.to)));
  });

  llvm::DenseSet<uint32_t> changedSets;
  for (const CycleEdge &cycle : cycles)
    if (context.isChanged(graph.edge(cycle.edge).from))
      changedSets.insert(cycle.set);

  std::vector<Finding> findings;
  for (const CycleEdge &cycle : cycles) {
    const Edge &edge = graph.edge(cycle.edge);
    const std::string &from = graph.file(edge.from).name, &to = graph.file(edge.to).name;
    const bool isPair = holdsInlinesOf(from, to) || holdsInlinesOf(to, from);
    if (!isPair || cycle.cycle.size() > 2)
      context.involve(cycle.edge);
    if (isPair || !graph.isBlamable(edge.from) || !selected.contains(edge.from) ||
        (cycle.evidence == Evidence::Inactive && context.ignoresInactive))
      continue;
    Finding &finding = findings.emplace_back(findingOnCycle(graph, cycle));
    finding.message =
        from + " includes " + (from == to ? "itself" : to + ", which leads back to it");
    finding.touchesChange = changedSets.contains(cycle.set);
  }
  return findings;
}

} // namespace

std::vector<Finding> checkAcyclic(CheckContext &context) {
  return context.matcher.hasCapture(context.rule.from) ? checkPartCycles(context)
                                                       : checkFileCycles(context);
}

} // namespace layerlint
