#include "drift/compare/Compare.h"

#include "graph/Components.h"
#include "support/Words.h"

#include <cassert>
#include <map>
#include <set>

namespace layerlint {
namespace {

/// The arrows of a diagram as a graph, in which chains of arrows can be followed. Its first nodes
/// are the groups, and each ignored node of a chart is a further one.
class DrawnGraph {
public:
  DrawnGraph(const Diagram &diagram, size_t groupCount, bool isReversed) : nodeCount(groupCount) {
    for (const ResolvedChart &chart : diagram.charts) {
      assert(chart.groupsOfNode.size() == chart.nodes.size() && "each node needs its groups");
      for (const ChartArrow &arrow : chart.arrows)
        for (const auto &[from, to] : endsOf(chart, arrow, isReversed, nodeCount))
          if (arrows.emplace(from, to).second)
            arcs.push_back({from, to});
      nodeCount += chart.nodes.size();
    }
    adjacency.emplace(nodeCount, arcs);
  }

  /// The dependencies that an arrow stands for. An end that is no group stands for nothing, unless
  /// `firstExtraNode` gives the number of the chart's first node in a `DrawnGraph`.
  static std::vector<GroupPair> endsOf(const ResolvedChart &chart, const ChartArrow &arrow,
                                       bool isReversed, uint32_t firstExtraNode = NoId) {
    auto idsOf = [&](uint32_t node) {
      SmallVector<GroupId, 2> ids = chart.groupsOfNode[node];
      if (ids.empty() && firstExtraNode != NoId)
        ids.push_back(firstExtraNode + node);
      return ids;
    };
    std::vector<GroupPair> pairs;
    for (const GroupId from : idsOf(isReversed ? arrow.to : arrow.from)) {
      for (const GroupId to : idsOf(isReversed ? arrow.from : arrow.to)) {
        pairs.emplace_back(from, to);
        if (!arrow.isDirected)
          pairs.emplace_back(to, from);
      }
    }
    return pairs;
  }

  bool hasArrow(GroupPair pair) const { return arrows.contains(pair); }

  bool hasChain(GroupPair pair) {
    const auto [entry, isNew] = reachable.try_emplace(pair.first, nodeCount);
    llvm::BitVector &reached = entry->second;
    for (SmallVector<uint32_t> pending{pair.first}; isNew && !pending.empty();) {
      for (const uint32_t arc : (*adjacency)[pending.pop_back_val()]) {
        if (!reached[arcs[arc].to])
          pending.push_back(arcs[arc].to);
        reached.set(arcs[arc].to);
      }
    }
    return reached[pair.second];
  }

private:
  uint32_t nodeCount;
  std::set<GroupPair> arrows;
  std::vector<Arc> arcs;
  std::optional<Adjacency> adjacency;
  /// For each group that was asked about, the nodes to which a chain of arrows leads from it.
  std::map<GroupId, llvm::BitVector> reachable;
};

GroupPair reversed(GroupPair pair) { return {pair.second, pair.first}; }

/// Compares the arrows of a diagram with the includes between its groups, in both directions.
class DiagramComparison {
public:
  DiagramComparison(const IncludeGraph &graph, ArrayRef<Group> groups, const Diagram &diagram,
                    DiagramOptions options)
      : graph(graph), groups(groups), groupIndex(graph, groups), diagram(diagram), options(options),
        drawn(diagram, groups.size(), options.arrowsPointToUsers) {}

  DriftOutcome run() {
    for (const EdgeId edge : graph.edgeIds())
      checkInclude(edge);
    for (const ResolvedChart &chart : diagram.charts)
      for (const ChartArrow &arrow : chart.arrows)
        checkArrow(chart, arrow);
    suggestOption();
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

  bool isDocumented(GroupPair pair) {
    return options.isTransitive ? drawn.hasChain(pair) : drawn.hasArrow(pair);
  }

  /// The names at the tail and the head of the arrow that stands for a dependency.
  std::pair<std::string, std::string> arrowFor(GroupPair pair) const {
    const auto [tail, head] = options.arrowsPointToUsers ? reversed(pair) : pair;
    return {groups[tail].name, groups[head].name};
  }

  /// Where groups overlap, a line creates several dependencies, and an arrow for one is enough.
  void checkInclude(EdgeId id) {
    const Edge &edge = graph.edge(id);
    for (const GroupId from : groupIndex.groupsOf(edge.from))
      for (const GroupId to : groupIndex.groupsOf(edge.endpoint))
        inCode.emplace(from, to);
    const SmallVector<GroupPair, 2> pairs = groupIndex.dependenciesOf(edge);
    const auto *missing = llvm::find_if(pairs, [&](GroupPair pair) { return areInOneChart(pair); });
    if (missing == pairs.end() || !isReportable(graph, edge, options.ignoresInactive))
      return;
    if (llvm::any_of(pairs, [&](GroupPair pair) { return isDocumented(pair); })) {
      ++documentedLines;
      return;
    }
    if (drawn.hasChain(*missing))
      ++findingsAlongChains;
    else if (drawn.hasChain(reversed(*missing)))
      ++findingsAgainstArrows;
    const auto [tail, head] = arrowFor(*missing);
    Finding finding = Finding::at(graph, id, FindingKind::Undocumented);
    finding.message = groups[missing->first].name + " " + toString(edge.kind).str() + "s " +
                      graph.file(edge.to).name + ", but the diagram has no " +
                      (options.isTransitive ? "chain of arrows" : "arrow") + " from " + tail +
                      " to " + head;
    finding.help = std::string("remove the ") +
                   (edge.kind == EdgeKind::Import ? "import" : "#include") + ", or add '" + tail +
                   " --> " + head + "' to " + diagram.name;
    finding.drift.maps = {diagram.name};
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

  /// An include for any one of the dependencies that an arrow stands for makes it true.
  void checkArrow(const ResolvedChart &chart, const ChartArrow &arrow) {
    const std::vector<GroupPair> pairs =
        DrawnGraph::endsOf(chart, arrow, options.arrowsPointToUsers);
    auto nameOf = [&](uint32_t node) {
      const ArrayRef<GroupId> ids = chart.groupsOfNode[node];
      return ids.size() == 1 ? groups[ids.front()].name : printable(chart.nodes[node].id);
    };
    const std::string tail = nameOf(arrow.from), head = nameOf(arrow.to);
    if (pairs.empty() ||
        llvm::any_of(pairs, [&](GroupPair pair) { return inCode.contains(pair); }) ||
        !reportedArrows.emplace(tail, head).second)
      return;
    if (llvm::any_of(pairs, [&](GroupPair pair) { return inCode.contains(reversed(pair)); }))
      ++findingsAgainstArrows;
    const std::string &user = options.arrowsPointToUsers ? head : tail;
    const std::string &used = options.arrowsPointToUsers ? tail : head;
    Finding finding{.kind = FindingKind::Stale,
                    .file = diagram.name,
                    .line = arrow.line,
                    .column = arrow.column,
                    .length = arrow.length,
                    .target = used};
    finding.message = arrow.isDirected ? "the diagram has an arrow from " + tail + " to " + head +
                                             ", but nothing in " + user + " includes " + used
                                       : "the diagram joins " + tail + " and " + head +
                                             ", but neither includes the other";
    finding.help = "remove the arrow, or restore the #include that it stood for";
    finding.drift.maps = {diagram.name};
    finding.drift.arrowUser = user;
    finding.participants = possibleIncluders(pairs);
    outcome.findings.push_back(std::move(finding));
  }

  /// If one option would remove most findings, the diagram was probably drawn with that meaning.
  /// Reversing the arrows would also undocument the lines that agree now, so those count against
  /// it.
  void suggestOption() {
    const std::string total = " of " + counted(outcome.findings.size(), "finding");
    if (2 * findingsAgainstArrows > outcome.findings.size() &&
        findingsAgainstArrows > documentedLines)
      outcome.notes.push_back(
          {.file = diagram.name,
           .cause = std::to_string(findingsAgainstArrows) + total + " reverse the diagram's arrows",
           .help =
               options.arrowsPointToUsers
                   ? "if an arrow points to what is used, write 'arrows: uses' beside 'diagram'"
                   : "if an arrow points to the user, write 'arrows: used-by' beside 'diagram'"});
    else if (2 * findingsAlongChains > outcome.findings.size())
      outcome.notes.push_back(
          {.file = diagram.name,
           .cause = "the diagram has a chain of arrows for " + std::to_string(findingsAlongChains) +
                    total,
           .help = "if a chain is meant to allow an include, give the rule 'transitive: true'"});
  }

  const IncludeGraph &graph;
  ArrayRef<Group> groups;
  GroupIndex groupIndex;
  const Diagram &diagram;
  DiagramOptions options;
  DrawnGraph drawn;
  /// The dependencies that have an include.
  std::set<GroupPair> inCode;
  /// The ends of the arrows that were reported, so that an arrow drawn twice is one finding.
  std::set<std::pair<std::string, std::string>> reportedArrows;
  size_t documentedLines = 0, findingsAlongChains = 0, findingsAgainstArrows = 0;
  DriftOutcome outcome;
};

} // namespace

DriftOutcome compareWithDiagram(const IncludeGraph &graph, ArrayRef<Group> groups,
                                const Diagram &diagram, DiagramOptions options) {
  return DiagramComparison(graph, groups, diagram, options).run();
}

} // namespace layerlint
