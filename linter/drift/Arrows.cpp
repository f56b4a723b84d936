// Maps that have arrows say outright what includes what.
#include "drift/Shown.h"

#include "support/Paths.h"

namespace layerlint {
namespace {

class ArrowComparison {
public:
  explicit ArrowComparison(Ledger &ledger)
      : ledger(ledger), catalog(ledger.catalog), links(ledger.links), shown(ledger) {}

  void run() {
    for (const PlacedMap &placed : catalog.maps)
      if (placed.direction == Direction::Includes)
        closeIfExplained(placed);
    // What one map draws can excuse its absence from another that was cut.
    for (const PlacedMap &placed : catalog.maps)
      if (placed.map.hasArrows())
        forEachNode(placed, &ArrowComparison::checkDrawn);
    for (const PlacedMap &placed : catalog.maps)
      if (placed.map.hasArrows())
        forEachNode(placed, &ArrowComparison::checkRequired);
  }

private:
  using Step = void (ArrowComparison::*)(const PlacedMap &, uint32_t, ArrayRef<Arrow>);

  void forEachNode(const PlacedMap &placed, Step step) {
    shown.open(placed);
    ArrayRef<Arrow> rest = placed.map.arrows;
    for (const uint32_t node :
         llvm::seq<uint32_t>(0, placed.map.isList() ? 1 : placed.files.size())) {
      const ArrayRef<Arrow> arrows =
          rest.take_while([&](Arrow arrow) { return arrow.from == node; });
      rest = rest.drop_front(arrows.size());
      if (placed.files[node] != NoId)
        (this->*step)(placed, node, arrows);
    }
  }

  /// A computed include accounts for no other link once the file's own map has Clang's target.
  void closeIfExplained(const PlacedMap &placed) {
    const DocId file = placed.subject();
    const IncludeGraph &graph = catalog.request.graph;
    if (!links.isOpen(file) || catalog.files[file].presence != Presence::Scanned ||
        graph.file(file).hasUnknownInclude)
      return;
    shown.open(placed);
    if (llvm::all_of(graph.edgesFrom(file), [&](EdgeId id) {
          return !graph.edge(id).computed || shown.contains(graph.edge(id).to);
        }))
      links.close(file);
  }

  void checkDrawn(const PlacedMap &placed, uint32_t node, ArrayRef<Arrow> arrows) {
    for (const Arrow arrow : arrows) {
      DocId includer = placed.files[node], included = placed.files[arrow.to];
      if (included == NoId) {
        if (placed.direction == Direction::Includes)
          excuseUnlinked(includer, placed.map.nodes[arrow.to].label);
        continue;
      }
      if (placed.direction == Direction::Includers)
        std::swap(includer, included);
      Link *link = links.find(includer, included);
      if (link && link->strength != Strength::Former)
        link->isDrawn = true;
      else if (catalog.files[includer].presence != Presence::Scanned)
        links.add(includer, included, Strength::Former);
      else
        ledger.stale(includer, included, placed, arrow.to).isDirect = true;
    }
  }

  /// The docs have the line but no link, so Doxygen did not take the header for a documented file.
  void excuseUnlinked(DocId includer, StringRef label) {
    if (label.empty())
      return;
    for (const DocId namesake : catalog.withBaseName(label)) {
      Link *link = links.find(includer, namesake);
      if (link && link->edge != NoId &&
          endsWithPath(catalog.request.graph.edge(link->edge).spelling, label)) {
        link->isDrawn = true;
        link->strength = Strength::May;
      }
    }
  }

  void checkRequired(const PlacedMap &placed, uint32_t node, ArrayRef<Arrow> arrows) {
    children.clear();
    for (const Arrow arrow : arrows)
      if (placed.files[arrow.to] != NoId)
        children.insert(placed.files[arrow.to]);
    for (Link *link : links.from(placed.files[node], placed.direction)) {
      const DocId far = link->far(placed.direction);
      if (children.contains(far))
        continue;
      // Between two nodes that it shows, even a graph that was cut has every arrow.
      if (link->isRequiredBy(placed.map) && !shown.mayBeAnonymous(far) &&
          (shown.contains(far) || (!placed.map.nodes[node].isCut && shown.wouldSurviveCut(*link))))
        ledger.undocumented(*link, placed);
      else
        link->isInDoubt = true;
    }
  }

  Ledger &ledger;
  const Catalog &catalog;
  Links &links;
  Shown shown;
  SparseSet children;
};

} // namespace

void compareArrows(Ledger &ledger) { ArrowComparison(ledger).run(); }

} // namespace layerlint
