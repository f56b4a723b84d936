#include "drift/compare/Differences.h"

#include "drift/compare/MapIndex.h"
#include "support/Paths.h"

namespace layerlint {
namespace {

/// Compares the maps that have arrows, and the include lists, with the expected edges.
class ArrowComparison {
public:
  explicit ArrowComparison(Differences &differences)
      : differences(differences), graph(differences.graph), expected(differences.expected),
        index(differences.run, expected) {}

  void run() {
    const std::vector<ResolvedMap> &maps = differences.run.maps;
    for (const ResolvedMap &map : maps)
      if (map.direction == Direction::Includes)
        confirmComputedIncludes(map);
    // All drawn arrows are noted first, since an arrow in one map excuses its absence from another
    // map that may be truncated.
    for (const ResolvedMap &map : maps)
      if (map.hasArrows())
        forEachNode(map, &ArrowComparison::findStale);
    for (const ResolvedMap &map : maps)
      if (map.hasArrows())
        forEachNode(map, &ArrowComparison::findUndocumented);
  }

private:
  using Step = void (ArrowComparison::*)(const ResolvedMap &, uint32_t, ArrayRef<Arrow>);

  /// Calls `step` with each linked node whose arrows the map has, and with those arrows.
  void forEachNode(const ResolvedMap &map, Step step) {
    index.load(map);
    ArrayRef<Arrow> rest = map.arrows;
    for (const uint32_t node : llvm::seq<uint32_t>(0, map.isList() ? 1 : map.files.size())) {
      const ArrayRef<Arrow> arrows =
          rest.take_while([&](Arrow arrow) { return arrow.from == node; });
      rest = rest.drop_front(arrows.size());
      if (map.files[node] != NoId)
        (this->*step)(map, node, arrows);
    }
  }

  /// If a file's own map has the header that Clang computed for each of its computed includes, then
  /// Doxygen expanded the macros as Clang does, and the file has no unknown includes.
  void confirmComputedIncludes(const ResolvedMap &map) {
    const DocFileId file = map.subjectFile();
    if (!expected.hasUnknownIncludes(file) ||
        differences.run.files[file].state != FileState::Scanned ||
        graph.file(file).hasUnknownInclude)
      return;
    index.load(map);
    if (llvm::all_of(graph.edgesFrom(file), [&](EdgeId id) {
          return !graph.edge(id).computed || index.contains(graph.edge(id).to);
        }))
      expected.markIncludesKnown(file);
  }

  void findStale(const ResolvedMap &map, uint32_t node, ArrayRef<Arrow> arrows) {
    for (const Arrow arrow : arrows) {
      DocFileId includer = map.files[node], included = map.files[arrow.to];
      if (included == NoId) {
        if (map.direction == Direction::Includes)
          acceptUnlinked(includer, map.nodes[arrow.to].label);
        continue;
      }
      if (map.direction == Direction::Includers)
        std::swap(includer, included);
      ExpectedEdge *edge = expected.find(includer, included);
      if (edge && edge->certainty != Certainty::OnlyInDocs)
        edge->isDrawn = true;
      else
        differences.addStaleDirect(includer, included, map, arrow.to);
    }
  }

  /// The docs show an include of `label` but do not link it, so Doxygen did not take that header
  /// for a documented file. No map then needs to link it either.
  void acceptUnlinked(DocFileId includer, StringRef label) {
    if (label.empty())
      return;
    for (ExpectedEdge *edge : expected.from(includer, Direction::Includes)) {
      if (edge->line != NoId && endsWithPath(graph.edge(edge->line).spelling, label)) {
        edge->isDrawn = true;
        edge->certainty = Certainty::Possible;
      }
    }
  }

  void findUndocumented(const ResolvedMap &map, uint32_t node, ArrayRef<Arrow> arrows) {
    neighbours.clear();
    for (const Arrow arrow : arrows)
      if (map.files[arrow.to] != NoId)
        neighbours.insert(map.files[arrow.to]);
    for (ExpectedEdge *edge : expected.from(map.files[node], map.direction)) {
      const DocFileId far = edge->farEnd(map.direction);
      if (neighbours.contains(far))
        continue;
      // Even a truncated graph has every arrow between two nodes that it shows.
      if (edge->isRequiredBy(map) && !index.mayBeAnonymous(far) &&
          (index.contains(far) ||
           (!map.nodes[node].isTruncated && index.survivesTruncation(*edge))))
        differences.addUndocumented(*edge, map);
      else
        edge->isUnconfirmed = true;
    }
  }

  Differences &differences;
  const IncludeGraph &graph;
  ExpectedEdges &expected;
  MapIndex index;
  /// The files at the other ends of the current node's arrows.
  SparseSet neighbours;
};

} // namespace

void compareArrows(Differences &differences) { ArrowComparison(differences).run(); }

} // namespace layerlint
