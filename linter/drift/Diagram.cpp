#include "drift/Diagram.h"

#include "drift/read/Mermaid.h"
#include "support/Limits.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <llvm/ADT/StringExtras.h>

#include <set>

namespace layerlint {
namespace {

using GroupId = uint32_t;
using GroupPair = std::pair<GroupId, GroupId>;
using GroupList = SmallVector<GroupId, 2>;

/// Mermaid writes `#34;` for a character that cannot stand in a label.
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

/// A flowchart, with the groups that each node stands for.
struct PlacedChart {
  Flowchart chart;
  /// A subgraph that is no group stands for the groups in it.
  std::vector<GroupList> groupsOfNode;
  llvm::BitVector isDrawn;
};

class DiagramCheck {
public:
  DiagramCheck(const DriftRequest &request, const std::string &path)
      : request(request), graph(request.graph), path(path),
        name(relativePath(request.workspace.root(), path)), groupsOf(graph.endpoints().size()) {
    for (const auto &[id, group] : llvm::enumerate(request.groups)) {
      groupNames.push_back(group.name);
      for (const unsigned endpoint : group.members.set_bits())
        groupsOf[endpoint].push_back(GroupId(id));
    }
  }

  /// A file can have other flowcharts, which name no group.
  Error place(std::vector<Flowchart> charts) {
    constexpr size_t MostErrors = 20;
    ErrorList errors, ofOtherCharts;
    for (Flowchart &chart : charts) {
      PlacedChart drawing = placeNodes(std::move(chart));
      ErrorList &list = drawing.isDrawn.any() ? errors : ofOtherCharts;
      for (const auto &[node, groups] : llvm::zip(drawing.chart.nodes, drawing.groupsOfNode))
        if (groups.empty() && !node.isSubgraph && list.size() < MostErrors)
          list.add({path, node.line},
                   "the node " + inQuotes(printable(node.id)) + " is not a group",
                   suggestion(node.id, groupNames,
                              "add it to 'groups' in the config, or rename the node"));
      if (drawing.isDrawn.any())
        drawings.push_back(std::move(drawing));
    }
    if (!drawings.empty())
      return errors.take();
    return ofOtherCharts.empty() ? errorAt({path}, "the flowchart has no node")
                                 : ofOtherCharts.take();
  }

  DriftOutcome compare() {
    for (const PlacedChart &drawing : drawings)
      for (const ChartArrow &arrow : drawing.chart.arrows)
        for (const GroupPair &pair : pairsOf(drawing, arrow))
          allowed.insert(pair);
    for (const EdgeId edge : graph.edgeIds())
      checkLine(edge);
    for (const PlacedChart &drawing : drawings)
      for (const ChartArrow &arrow : drawing.chart.arrows)
        checkArrow(drawing, arrow);
    outcome.maps = drawings.size();
    outcome.pathsRead = {path};
    return std::move(outcome);
  }

private:
  GroupId groupNamed(StringRef wanted) const {
    const auto found = llvm::find(groupNames, wanted);
    return found == groupNames.end() ? NoId : GroupId(found - groupNames.begin());
  }

  /// Mermaid refuses some words as ids, so a label can name the group instead.
  PlacedChart placeNodes(Flowchart chart) const {
    const size_t count = chart.nodes.size();
    PlacedChart drawing{std::move(chart), std::vector<GroupList>(count),
                        llvm::BitVector(groupNames.size())};
    const std::vector<ChartNode> &nodes = drawing.chart.nodes;
    std::vector<GroupId> own;
    for (const ChartNode &node : nodes) {
      const GroupId byId = groupNamed(node.id);
      own.push_back(byId != NoId ? byId : groupNamed(decodeEntities(node.label)));
    }
    for (const auto &[index, group] : llvm::enumerate(own)) {
      if (group == NoId)
        continue;
      drawing.isDrawn.set(group);
      drawing.groupsOfNode[index] = {group};
      uint32_t above = nodes[index].parent;
      for (size_t depth = 0; above != NoId && depth < limits::Nesting;
           above = nodes[above].parent, ++depth)
        if (own[above] == NoId && !llvm::is_contained(drawing.groupsOfNode[above], group))
          drawing.groupsOfNode[above].push_back(group);
    }
    return drawing;
  }

  /// An include between any one of these pairs bears the arrow out.
  static std::vector<GroupPair> pairsOf(const PlacedChart &drawing, const ChartArrow &arrow) {
    std::vector<GroupPair> pairs;
    for (const GroupId from : drawing.groupsOfNode[arrow.from]) {
      for (const GroupId to : drawing.groupsOfNode[arrow.to]) {
        pairs.emplace_back(from, to);
        if (!arrow.isDirected)
          pairs.emplace_back(to, from);
      }
    }
    return pairs;
  }

  /// Where groups overlap, one arrow between any two of the line's groups is enough.
  void checkLine(EdgeId id) {
    const Edge &edge = graph.edge(id);
    const GroupList &sources = groupsOf[edge.from], &targets = groupsOf[edge.endpoint];
    std::optional<GroupPair> crossed;
    bool hasArrow = false;
    for (const GroupId from : sources) {
      for (const GroupId to : targets) {
        used.emplace(from, to);
        if (llvm::is_contained(sources, to) || llvm::is_contained(targets, from))
          continue;
        hasArrow = hasArrow || allowed.contains({from, to});
        if (!crossed && llvm::any_of(drawings, [&](const PlacedChart &drawing) {
              return drawing.isDrawn[from] && drawing.isDrawn[to];
            }))
          crossed = {from, to};
      }
    }
    if (!crossed || hasArrow || !graph.isBlamable(edge.from) ||
        (request.ignoresInactive && edge.evidence == Evidence::Inactive))
      return;
    const std::string &from = groupNames[crossed->first], &to = groupNames[crossed->second];
    Finding finding = Finding::at(graph, id, FindingKind::Undocumented);
    finding.message = from + " includes " + *finding.target +
                      ", but the diagram has no arrow from " + from + " to " + to;
    finding.help = "remove the #include, or add '" + from + " --> " + to + "' to " + name;
    finding.maps = {name};
    outcome.findings.push_back(std::move(finding));
  }

  void checkArrow(const PlacedChart &drawing, const ChartArrow &arrow) {
    const std::vector<GroupPair> pairs = pairsOf(drawing, arrow);
    auto nameOf = [&](uint32_t node) {
      const ArrayRef<GroupId> groups = drawing.groupsOfNode[node];
      return groups.size() == 1 ? groupNames[groups.front()]
                                : printable(drawing.chart.nodes[node].id);
    };
    const std::string from = nameOf(arrow.from), to = nameOf(arrow.to);
    if (llvm::any_of(pairs, [&](GroupPair pair) { return used.contains(pair); }) ||
        !reported.emplace(from, to).second)
      return;
    Finding finding{.kind = FindingKind::Stale,
                    .file = name,
                    .line = arrow.line,
                    .column = arrow.column,
                    .length = arrow.length,
                    .target = to};
    finding.message = arrow.isDirected ? "the diagram has an arrow from " + from + " to " + to +
                                             ", but nothing in " + from + " includes " + to
                                       : "the diagram joins " + from + " and " + to +
                                             ", but neither includes the other";
    finding.help = "remove the arrow, or restore the #include that it stood for";
    finding.maps = {name};
    finding.touchesChange = llvm::any_of(pairs, [&](GroupPair pair) {
      return request.groups[pair.first].members.anyCommon(request.changed);
    });
    outcome.findings.push_back(std::move(finding));
  }

  const DriftRequest &request;
  const IncludeGraph &graph;
  const std::string &path;
  std::string name;
  Strings groupNames;
  /// By endpoint.
  std::vector<GroupList> groupsOf;
  std::vector<PlacedChart> drawings;
  std::set<GroupPair> allowed, used;
  std::set<std::pair<std::string, std::string>> reported;
  DriftOutcome outcome;
};

} // namespace

Expected<DriftOutcome> checkDiagram(const DriftRequest &request, const NamedPath &diagram) {
  const std::string path = request.workspace.resolve(diagram.text);
  if (request.workspace.snapshot().kindOf(path) != EntryKind::File)
    return errorAt(diagram.namedAt, "the diagram " + inQuotes(diagram.text) + " is not a file",
                   "correct the path, which starts at the project's root");
  Expected<std::string> text = request.workspace.snapshot().readText(path, limits::DiagramBytes);
  if (!text)
    return text.takeError();
  Expected<std::vector<Flowchart>> charts = readFlowcharts(path, *text);
  if (!charts)
    return charts.takeError();
  DiagramCheck check(request, path);
  if (Error error = check.place(std::move(*charts)))
    return error;
  return check.compare();
}

} // namespace layerlint
