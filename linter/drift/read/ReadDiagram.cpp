// Reads a file's Mermaid flowcharts, and matches their nodes to the config's groups.
#include "drift/read/Read.h"

#include "drift/read/Prefer.h"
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

/// The first line of a label without markup or icons, such as `Core` for `<b>Core</b><br/>the
/// model`.
std::string headlineOf(StringRef label) {
  std::string text;
  for (StringRef rest = label.split("<br").first.split("\\n").first.split('\n').first;
       !rest.empty(); rest = rest.split('>').second)
    text += rest.split('<').first;
  SmallVector<StringRef> words;
  llvm::SplitString(text, words);
  llvm::erase_if(words,
                 [](StringRef word) { return word.starts_with("fa") && word.contains(":fa-"); });
  return StringRef(llvm::join(words, " ")).trim(" *`/").str();
}

/// The index of the name that a node has as its id or label, or `NoId`. Mermaid refuses some words
/// as ids, and people write `C[Core]` for the group `core`. A subgraph has to match exactly, as it
/// also has a meaning without a name.
uint32_t findNameOf(const ChartNode &node, ArrayRef<std::string> names) {
  const std::string label = decodeEntities(node.label);
  for (const std::string &word : {node.id, label})
    if (const auto *found = llvm::find(names, word); found != names.end())
      return uint32_t(found - names.begin());
  if (node.isSubgraph)
    return NoId;
  for (const std::string &word : {node.id, headlineOf(label)}) {
    auto matches = [&](StringRef name) { return name.equals_insensitive(word); };
    if (llvm::count_if(names, matches) == 1)
      return uint32_t(llvm::find_if(names, matches) - names.begin());
  }
  return NoId;
}

/// A flowchart with its nodes matched to groups, and the nodes that are neither a group nor
/// ignored.
struct MatchedChart {
  ResolvedChart chart;
  std::vector<ChartNode> unknownNodes;
};

/// Matches the flowcharts of one file to the groups, and keeps those that are about the groups.
class ChartMatcher {
public:
  ChartMatcher(ArrayRef<Group> groups, ArrayRef<std::string> ignoredNames)
      : ignoredNames(ignoredNames) {
    for (const Group &group : groups)
      groupNames.push_back(group.name);
  }

  Error addCharts(std::vector<Flowchart> parsed, Diagram &diagram) const {
    std::vector<MatchedChart> charts;
    charts.reserve(parsed.size());
    for (Flowchart &chart : parsed)
      charts.push_back(match(std::move(chart)));
    // If no chart is clearly about the groups, the errors are about those that come nearest.
    prefer(charts, [](const MatchedChart &each) { return each.chart.drawnGroups.any(); });
    prefer(charts, [&](const MatchedChart &each) { return isAboutGroups(each); });

    ErrorList errors;
    for (MatchedChart &each : charts) {
      reportUnknownNodes(each.unknownNodes, diagram.path, errors);
      if (each.chart.drawnGroups.any())
        diagram.charts.push_back(std::move(each.chart));
    }
    if (errors.empty() && diagram.charts.empty())
      errors.add({diagram.path}, "the flowchart has no node that is a group");
    return errors.take();
  }

private:
  MatchedChart match(Flowchart parsed) const {
    MatchedChart result{{std::move(parsed), {}, llvm::BitVector(groupNames.size())}};
    ResolvedChart &chart = result.chart;
    std::vector<GroupId> ownGroups;
    for (const ChartNode &node : chart.nodes) {
      const bool isIgnored = findNameOf(node, ignoredNames) != NoId;
      ownGroups.push_back(isIgnored ? NoId : findNameOf(node, groupNames));
      if (ownGroups.back() == NoId && !isIgnored && !node.isSubgraph)
        result.unknownNodes.push_back(node);
    }
    chart.groupsOfNode.resize(chart.nodes.size());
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
    return result;
  }

  /// A chart of something else, such as threads, may share one name with the groups by chance.
  bool isAboutGroups(const MatchedChart &each) const {
    return each.chart.drawnGroups.count() > 1 ||
           llvm::all_of(each.unknownNodes, [&](const ChartNode &node) {
             return nearest(node.id, groupNames).has_value();
           });
  }

  /// A node that looks like a misspelt group gets an error of its own. The others share one.
  void reportUnknownNodes(ArrayRef<ChartNode> nodes, const std::string &path,
                          ErrorList &errors) const {
    constexpr size_t MostErrors = 20;
    Strings ids, quotedIds;
    unsigned firstLine = 0;
    for (const ChartNode &node : nodes) {
      const std::string id = printable(node.id);
      if (errors.size() < MostErrors && node.label.empty() && nearest(node.id, groupNames)) {
        errors.add({path, node.line}, "the node " + inQuotes(id) + " is not a group",
                   suggestion(node.id, groupNames));
        continue;
      }
      firstLine = ids.empty() ? node.line : firstLine;
      ids.push_back(id);
      quotedIds.push_back(inQuotes(id));
    }
    if (ids.empty())
      return;
    errors.add({path, firstLine},
               ids.size() == 1 ? "the node " + quotedIds.front() + " is not a group"
                               : "the nodes " + listed(quotedIds, MostErrors) + " are not groups",
               "define each in the config's 'groups', or leave it out with 'ignore: [" +
                   llvm::join(ArrayRef(ids).take_front(MostErrors), ", ") + "]' beside 'diagram'");
  }

  Strings groupNames;
  ArrayRef<std::string> ignoredNames;
};

} // namespace

Expected<Diagram> readDiagram(const Workspace &workspace, const LocatedText &named,
                              ArrayRef<Group> groups, ArrayRef<std::string> ignoredNodes) {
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
  if (Error error = ChartMatcher(groups, ignoredNodes).addCharts(std::move(*charts), diagram))
    return error;
  return diagram;
}

} // namespace layerlint
