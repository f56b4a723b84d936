// The `acyclic` rule: the files, or the parts that a capture divides them into, form no cycle.
#include "checks/Acyclic.h"

#include "support/FileTypes.h"
#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>

#include <map>

namespace layerlint {
namespace {

std::vector<Finding> checkFileCycles(const AcyclicOptions &options, CheckContext &context) {
  const IncludeGraph &graph = context.graph;
  const Selection selected = context.selectors.select(options.files);
  std::vector<CycleEdge> cycles = findCycles(graph, context.commands, [&](EdgeId id) {
    const Edge &edge = graph.edge(id);
    return context.usableEdges.test(id) &&
           (context.rule.isTransitive ||
            (selected.contains(edge.from) && selected.contains(edge.to)));
  });

  // Every file of a cycle group takes part in each of the group's findings.
  std::map<uint32_t, std::vector<FileId>> filesOfGroup;
  for (const CycleEdge &cycle : cycles)
    filesOfGroup[cycle.group].push_back(graph.edge(cycle.edge).from);
  std::map<uint32_t, std::shared_ptr<const FileSet>> participants;
  for (const auto &[group, files] : filesOfGroup)
    participants[group] = context.participants(files);

  std::vector<Finding> findings;
  std::vector<CycleDependency> dependencies;
  for (const CycleEdge &cycle : cycles) {
    const Edge &edge = graph.edge(cycle.edge);
    const std::string &from = graph.file(edge.from).name, &to = graph.file(edge.to).name;
    const bool isInlinePair = holdsInlinesOf(from, to) || holdsInlinesOf(to, from);
    if (!isInlinePair || cycle.cycle.size() > 2)
      context.markInvolved(cycle.edge);
    if (cycle.evidence == Evidence::Inactive && context.ignoresInactive)
      continue;
    dependencies.push_back({cycle.group, edge.from, edge.to});
    if (isInlinePair || !graph.isProjectFile(edge.from) || !selected.contains(edge.from))
      continue;
    dependencies.back().finding = findings.size();
    Finding &finding = findings.emplace_back(findingOnCycle(graph, cycle));
    finding.message = from + " " + toString(edge.kind).str() + "s " +
                      (from == to ? "itself" : to + ", which leads back to it");
    finding.participants = participants.at(cycle.group);
  }
  markCheapestCuts(
      std::move(dependencies), /*isBetweenParts=*/false,
      [&](FileId file) { return graph.file(file).name; }, findings);
  return findings;
}

} // namespace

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

std::vector<Finding> check(const AcyclicOptions &options, CheckContext &context) {
  if (context.selectors.hasCapture(options.files))
    return checkPartCycles(options, context);
  context.expectFilesIn(options.files, {Binding()});
  return checkFileCycles(options, context);
}

} // namespace layerlint
