// Before Doxygen 1.9.7 a map has no arrows, but its order reveals much of them. Graphviz writes the
// subject, then its neighbours by number, then the new neighbours of node 2, those of node 3, and
// so on. So the subject's neighbours start the *run*: the areas up to the first drop in number.
// The rest of the run, its tail, is made of the neighbours of earlier areas.
#include "drift/Misreadings.h"
#include "drift/Shown.h"

namespace layerlint {
namespace {

/// With the subject first, so that an index is that of the node.
ArrayRef<DocId> runOf(const PlacedMap &placed) {
  const std::vector<MapNode> &nodes = placed.map.nodes;
  const auto end = std::ranges::is_sorted_until(nodes, {}, &MapNode::number);
  return ArrayRef(placed.files).take_front(end - nodes.begin());
}

class OrderComparison {
public:
  explicit OrderComparison(Ledger &ledger)
      : ledger(ledger), catalog(ledger.catalog), links(ledger.links), shown(ledger) {}

  void run() {
    for (const PlacedMap &placed : catalog.maps) {
      if (placed.map.form == MapForm::OrderedAreas) {
        ordered.push_back(&placed);
        own[{placed.subject(), placed.direction}] = &placed;
      } else if (placed.map.hasArrows() && placed.direction == Direction::Includes) {
        hasExactIncludes.insert(placed.subject());
      }
    }
    for (const Direction direction : {Direction::Includes, Direction::Includers})
      isWhole[size_t(direction)] = looksWhole(direction);
    for (const PlacedMap *placed : ordered)
      findMissing(*placed);
    for (const PlacedMap *placed : ordered)
      findSurplus(*placed);
    for (const PlacedMap *placed : ordered)
      if (placed->direction == Direction::Includes)
        weighTheRest(*placed);
  }

private:
  const PlacedMap *ownMap(DocId file, Direction direction) const {
    const auto found = own.find({file, direction});
    return found == own.end() ? nullptr : found->second;
  }

  /// Whether these are all the maps that Doxygen made, so that a file without one had no neighbour.
  bool looksWhole(Direction direction) const {
    size_t with = 0, without = 0;
    for (const auto &[id, file] : llvm::enumerate(catalog.files))
      if (!file.page.empty() && llvm::any_of(links.from(id, direction), [](const Link *link) {
            return link->strength == Strength::Must;
          }))
        ++(ownMap(id, direction) ? with : without);
    return with >= 3 && without <= with / 4;
  }

  void findMissing(const PlacedMap &placed) {
    const ArrayRef<DocId> run = runOf(placed);
    shown.open(placed);
    const bool hasSpareArea =
        size_t(llvm::count(run, NoId)) > links.unlinkedCount(placed.subject());
    for (Link *link : links.from(placed.subject(), placed.direction)) {
      const DocId far = link->far(placed.direction);
      if (shown.nodeOf(far) < run.size()) {
        link->isDrawn = true;
        continue;
      }
      // The sibling is there after all, as a header that Doxygen did not read.
      if (link->strength == Strength::Guess && hasSpareArea)
        link->strength = Strength::May;
      if (link->isRequiredBy(placed.map) && !shown.mayBeAnonymous(far))
        ledger.undocumented(*link, placed);
      else
        link->isInDoubt = true;
    }
  }

  /// Whether `near` may have had `far` as a neighbour when the docs were made.
  bool mayHaveLedTo(DocId near, DocId far, Direction direction) const {
    if (near == NoId) // An area without a link has neighbours only if it is a hidden file.
      return llvm::any_of(links.from(far, opposite(direction)), [&](const Link *link) {
        return catalog.files[link->far(opposite(direction))].standing != Standing::Linked;
      });
    if (const PlacedMap *map = ownMap(near, direction))
      return llvm::is_contained(runOf(*map), far);
    return !isWhole[size_t(direction)] || catalog.files[near].presence != Presence::Scanned ||
           !links.from(near, direction).empty();
  }

  /// How much of the run is surely the subject and its neighbours, going by the maps alone.
  size_t sureLength(const PlacedMap &placed) const {
    ArrayRef<DocId> run = runOf(placed);
    auto isProof = [&](DocId last) {
      return last != NoId && llvm::none_of(run.drop_front().drop_back(), [&](DocId earlier) {
               return mayHaveLedTo(earlier, last, placed.direction);
             });
    };
    while (run.size() > 2 && !isProof(run.back()))
      run = run.drop_back();
    return run.size();
  }

  bool isSurplus(const PlacedMap &placed, DocId far) const {
    if (far == NoId)
      return false;
    const Link *link = links.find(placed.subject(), far, placed.direction);
    return !link || link->strength == Strength::Former;
  }

  Cause *addStale(const PlacedMap &placed, size_t node) {
    DocId includer = placed.subject(), included = placed.files[node];
    if (placed.direction == Direction::Includers)
      std::swap(includer, included);
    if (catalog.files[includer].presence != Presence::Scanned) {
      links.add(includer, included, Strength::Former);
      return nullptr;
    }
    Cause &cause = ledger.stale(includer, included, placed, node);
    cause.isDirect = true;
    return &cause;
  }

  void findSurplus(const PlacedMap &placed) {
    if (llvm::none_of(runOf(placed).drop_front(),
                      [&](DocId file) { return isSurplus(placed, file); }))
      return;
    for (size_t node = 1, length = sureLength(placed); node < length; ++node)
      if (isSurplus(placed, placed.files[node]))
        addStale(placed, node);
  }

  /// Whether the areas from `first` to `last` can be the tail of the run.
  bool canBeTail(ArrayRef<DocId> run, size_t first, size_t last) const {
    return llvm::all_of(llvm::seq(first, last + 1), [&](size_t node) {
      return run[node] == NoId || llvm::any_of(run.slice(1, node - 1), [&](DocId earlier) {
               return earlier != NoId && (links.isOpen(earlier) || links.find(earlier, run[node]));
             });
    });
  }

  /// Whether the includers of `included` are mapped, and `includer` is surely not one of them.
  bool isDenied(DocId includer, DocId included) const {
    const PlacedMap *includers = ownMap(included, Direction::Includers);
    return includers && !llvm::is_contained(runOf(*includers), includer);
  }

  bool isOverlooked(DocId includer, DocId included) const {
    const Edge &edge = catalog.request.graph.edge(links.find(includer, included)->edge);
    return !whyOverlooked(catalog, edge).empty();
  }

  /// An area that the subject does not include stands before one that it does. Either the first
  /// include was removed, or the second was added and had been in the tail.
  void weighTheRest(const PlacedMap &placed) {
    const DocId subject = placed.subject();
    const ArrayRef<DocId> run = runOf(placed);
    auto isKept = [&](size_t node) {
      const Link *link = run[node] == NoId ? nullptr : links.find(subject, run[node]);
      return link && link->strength == Strength::Must && !link->isMissing;
    };
    size_t end = run.size();
    while (end > 1 && !isKept(end - 1))
      --end;
    std::vector<size_t> removed, added;
    for (size_t node = 1; node < end; ++node) {
      if (run[node] != NoId && !links.find(subject, run[node]))
        removed.push_back(node);
      else if (!removed.empty() && isKept(node))
        added.push_back(node);
    }
    if (removed.empty() || hasExactIncludes.contains(subject) ||
        llvm::any_of(added, [&](size_t node) { return isOverlooked(subject, run[node]); }))
      return;

    const bool mayBeAdded = !links.isOpen(subject) && canBeTail(run, removed.front(), end - 1);
    const bool mayBeRemoved = !mayBeAdded || llvm::none_of(removed, [&](size_t node) {
      return isDenied(subject, run[node]);
    });
    const bool blamesAdded = mayBeAdded && (!mayBeRemoved || added.size() < removed.size());
    for (const size_t node : blamesAdded ? added : removed) {
      Cause *cause = blamesAdded ? &ledger.undocumented(*links.find(subject, run[node]), placed)
                                 : addStale(placed, node);
      if (cause && mayBeAdded && mayBeRemoved)
        for (const size_t other : blamesAdded ? removed : added)
          cause->alternatives.push_back(run[other]);
    }
  }

  Ledger &ledger;
  const Catalog &catalog;
  Links &links;
  Shown shown;
  std::vector<const PlacedMap *> ordered;
  std::map<std::pair<DocId, Direction>, const PlacedMap *> own;
  SparseSet hasExactIncludes;
  std::array<bool, 2> isWhole{};
};

} // namespace

void compareOrders(Ledger &ledger) { OrderComparison(ledger).run(); }

} // namespace layerlint
