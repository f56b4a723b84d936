#include "drift/compare/Compare.h"

#include "support/Words.h"

#include <cassert>
#include <set>

namespace layerlint {
namespace {

/// The dependencies that an arrow stands for. An include for any one of them makes the arrow true.
std::vector<GroupPair> pairsOf(const ResolvedChart &chart, const ChartArrow &arrow) {
  assert(chart.groupsOfNode.size() == chart.nodes.size() && "each node needs its groups");
  std::vector<GroupPair> pairs;
  for (const GroupId from : chart.groupsOfNode[arrow.from]) {
    for (const GroupId to : chart.groupsOfNode[arrow.to]) {
      pairs.emplace_back(from, to);
      if (!arrow.isDirected)
        pairs.emplace_back(to, from);
    }
  }
  return pairs;
}

/// Compares the arrows of a diagram with the includes between its groups, in both directions.
class DiagramComparison {
public:
  DiagramComparison(const IncludeGraph &graph, ArrayRef<Group> groups, const Diagram &diagram,
                    bool ignoresInactive)
      : graph(graph), groups(groups), groupIndex(graph, groups), diagram(diagram),
        ignoresInactive(ignoresInactive) {}

  DriftOutcome run() {
    for (const ResolvedChart &chart : diagram.charts)
      for (const ChartArrow &arrow : chart.arrows)
        for (const GroupPair &pair : pairsOf(chart, arrow))
          drawn.insert(pair);
    for (const EdgeId edge : graph.edgeIds())
      checkInclude(edge);
    for (const ResolvedChart &chart : diagram.charts)
      for (const ChartArrow &arrow : chart.arrows)
        checkArrow(chart, arrow);
    outcome.maps = diagram.charts.size();
    outcome.pathsRead = {diagram.path};
    return std::move(outcome);
  }

private:
  bool areInOneChart(GroupPair pair) const {
    return llvm::any_of(diagram.charts, [&](const ResolvedChart &chart) {
      return chart.drawnGroups[pair.first] && chart.drawnGroups[pair.second];
    });
  }

  /// Where groups overlap, a line creates several dependencies, and an arrow for one is enough.
  void checkInclude(EdgeId id) {
    const Edge &edge = graph.edge(id);
    for (const GroupId from : groupIndex.groupsOf(edge.from))
      for (const GroupId to : groupIndex.groupsOf(edge.endpoint))
        inCode.emplace(from, to);
    const SmallVector<GroupPair, 2> pairs = groupIndex.dependenciesOf(edge);
    const auto *missing = llvm::find_if(pairs, [&](GroupPair pair) { return areInOneChart(pair); });
    if (missing == pairs.end() || !isReportable(graph, edge, ignoresInactive) ||
        llvm::any_of(pairs, [&](GroupPair pair) { return drawn.contains(pair); }))
      return;
    const std::string &from = groups[missing->first].name, &to = groups[missing->second].name;
    Finding finding = Finding::at(graph, id, FindingKind::Undocumented);
    finding.message = from + " includes " + graph.file(edge.to).name +
                      ", but the diagram has no arrow from " + from + " to " + to;
    finding.help = "remove the #include, or add '" + from + " --> " + to + "' to " + diagram.name;
    finding.maps = {diagram.name};
    outcome.findings.push_back(std::move(finding));
  }

  /// The files in which the include behind a stale arrow may have been.
  std::shared_ptr<const FileSet> possibleIncluders(ArrayRef<GroupPair> pairs) const {
    auto files = std::make_shared<FileSet>();
    for (const GroupPair &pair : pairs)
      for (const unsigned endpoint : groups[pair.first].members.set_bits())
        if (endpoint < graph.files().size())
          files->set(endpoint);
    return files;
  }

  void checkArrow(const ResolvedChart &chart, const ChartArrow &arrow) {
    const std::vector<GroupPair> pairs = pairsOf(chart, arrow);
    auto nameOf = [&](uint32_t node) {
      const ArrayRef<GroupId> ids = chart.groupsOfNode[node];
      return ids.size() == 1 ? groups[ids.front()].name : printable(chart.nodes[node].id);
    };
    const std::string from = nameOf(arrow.from), to = nameOf(arrow.to);
    if (llvm::any_of(pairs, [&](GroupPair pair) { return inCode.contains(pair); }) ||
        !reportedArrows.emplace(from, to).second)
      return;
    Finding finding{.kind = FindingKind::Stale,
                    .file = diagram.name,
                    .line = arrow.line,
                    .column = arrow.column,
                    .length = arrow.length,
                    .target = to};
    finding.message = arrow.isDirected ? "the diagram has an arrow from " + from + " to " + to +
                                             ", but nothing in " + from + " includes " + to
                                       : "the diagram joins " + from + " and " + to +
                                             ", but neither includes the other";
    finding.help = "remove the arrow, or restore the #include that it stood for";
    finding.maps = {diagram.name};
    finding.participants = possibleIncluders(pairs);
    outcome.findings.push_back(std::move(finding));
  }

  const IncludeGraph &graph;
  ArrayRef<Group> groups;
  GroupIndex groupIndex;
  const Diagram &diagram;
  bool ignoresInactive;
  /// The dependencies that have an arrow, and those that have an include.
  std::set<GroupPair> drawn, inCode;
  /// The ends of the arrows that were reported, so that an arrow drawn twice is one finding.
  std::set<std::pair<std::string, std::string>> reportedArrows;
  DriftOutcome outcome;
};

} // namespace

DriftOutcome compareWithDiagram(const IncludeGraph &graph, ArrayRef<Group> groups,
                                const Diagram &diagram, bool ignoresInactive) {
  return DiagramComparison(graph, groups, diagram, ignoresInactive).run();
}

} // namespace layerlint
