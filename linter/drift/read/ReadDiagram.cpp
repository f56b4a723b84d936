// Reads a file's Mermaid flowcharts, and matches their nodes to the config's groups.
#include "drift/read/Read.h"

#include "drift/read/formats/Mermaid.h"
#include "support/Limits.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <llvm/ADT/StringExtras.h>

namespace layerlint {
namespace {

/// Mermaid writes a character that cannot stand in a label by its code, such as `#34;`.
std::string decodeEntities(StringRef label) {
  std::string text;
  for (unsigned code = 0; !label.empty();) {
    const StringRef digits = label.substr(1, 4).split(';').first;
    const bool isEntity = label.front() == '#' && llvm::to_integer(digits, code, 10) && code < 128;
    text += isEntity ? char(code) : label.front();
    label = label.substr(isEntity ? digits.size() + 2 : 1);
  }
  return text;
}

/// Mermaid refuses some words as ids, so a node's label can name the group instead.
GroupId groupOfNode(const ChartNode &node, const Strings &groupNames) {
  for (const std::string &name : {node.id, decodeEntities(node.label)})
    if (const auto found = llvm::find(groupNames, name); found != groupNames.end())
      return GroupId(found - groupNames.begin());
  return NoId;
}

ResolvedChart resolveNodes(Flowchart parsed, const Strings &groupNames) {
  ResolvedChart chart{std::move(parsed), {}, llvm::BitVector(groupNames.size())};
  chart.groupsOfNode.resize(chart.nodes.size());
  std::vector<GroupId> ownGroups;
  for (const ChartNode &node : chart.nodes)
    ownGroups.push_back(groupOfNode(node, groupNames));
  for (const auto &[index, group] : llvm::enumerate(ownGroups)) {
    if (group == NoId)
      continue;
    chart.drawnGroups.set(group);
    chart.groupsOfNode[index] = {group};
    uint32_t above = chart.nodes[index].parent;
    for (size_t depth = 0; above != NoId && depth < limits::Nesting;
         above = chart.nodes[above].parent, ++depth)
      if (ownGroups[above] == NoId && !llvm::is_contained(chart.groupsOfNode[above], group))
        chart.groupsOfNode[above].push_back(group);
  }
  return chart;
}

/// Keeps the flowcharts that name a group. The others are about something else, which is an error
/// only if the file has no flowchart of the groups at all.
Error addCharts(Diagram &diagram, std::vector<Flowchart> charts, const Strings &groupNames) {
  constexpr size_t MostErrors = 20;
  ErrorList errors, ofOtherCharts;
  for (Flowchart &parsed : charts) {
    ResolvedChart chart = resolveNodes(std::move(parsed), groupNames);
    ErrorList &list = chart.drawnGroups.any() ? errors : ofOtherCharts;
    for (const auto &[node, groups] : llvm::zip_equal(chart.nodes, chart.groupsOfNode))
      if (groups.empty() && !node.isSubgraph && list.size() < MostErrors)
        list.add({diagram.path, node.line},
                 "the node " + inQuotes(printable(node.id)) + " is not a group",
                 suggestion(node.id, groupNames,
                            "add it to 'groups' in the config, or rename the node"));
    if (chart.drawnGroups.any())
      diagram.charts.push_back(std::move(chart));
  }
  if (!diagram.charts.empty())
    return errors.take();
  return ofOtherCharts.empty() ? errorAt({diagram.path}, "the flowchart has no node")
                               : ofOtherCharts.take();
}

} // namespace

Expected<Diagram> readDiagram(const Workspace &workspace, const NamedPath &named,
                              ArrayRef<Group> groups) {
  Diagram diagram;
  if (Error error = resolveFile(workspace, named, "diagram").moveInto(diagram.path))
    return error;
  diagram.name = relativePath(workspace.root(), diagram.path);
  Expected<std::string> text = workspace.snapshot().readText(diagram.path, limits::DiagramBytes);
  if (!text)
    return text.takeError();
  Expected<std::vector<Flowchart>> charts = readFlowcharts(diagram.path, *text);
  if (!charts)
    return charts.takeError();
  Strings groupNames;
  for (const Group &group : groups)
    groupNames.push_back(group.name);
  if (Error error = addCharts(diagram, std::move(*charts), groupNames))
    return error;
  return diagram;
}

} // namespace layerlint
