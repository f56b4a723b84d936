// Every map says which files its subject reaches. Where it has no arrows, that is compared too.
#include "drift/Shown.h"

namespace layerlint {
namespace {

bool isInCode(const Link &link) { return link.strength != Strength::Former; }
bool isAnyLink(const Link &) { return true; }

class ReachComparison {
public:
  explicit ReachComparison(Ledger &ledger)
      : ledger(ledger), catalog(ledger.catalog), links(ledger.links), shown(ledger),
        inCode(catalog.files.size()), explained(inCode), scratch(inCode) {}

  /// A map that was renamed is read in the direction in which it differs less from the code.
  void settleDirections() {
    for (PlacedMap &placed : catalog.maps)
      if (placed.direction == Direction::Unknown)
        placed.direction =
            misfit(placed, Direction::Includers) < misfit(placed, Direction::Includes)
                ? Direction::Includers
                : Direction::Includes;
  }

  void run() {
    std::vector<const PlacedMap *> order;
    for (const PlacedMap &placed : catalog.maps) {
      noteGoneFiles(placed);
      if (placed.direction == Direction::Includes) {
        hasIncludeMap.insert(placed.subject());
        takeOwnWord(placed);
      }
      if (!placed.map.hasArrows())
        order.push_back(&placed);
    }
    // The smallest map that shows a difference is the nearest to its cause.
    std::ranges::stable_sort(order, {}, [](const PlacedMap *placed) {
      return std::pair(placed->direction, placed->files.size());
    });
    for (const PlacedMap *placed : order) {
      shown.open(*placed);
      findMissing(*placed);
      findSurplus(*placed);
    }
  }

private:
  std::pair<size_t, size_t> misfit(const PlacedMap &placed, Direction direction) {
    shown.open(placed, direction);
    scratch.clear();
    shown.spread(placed.subject(), scratch, isInCode);
    size_t surplus = 0;
    for (const DocId file : placed.files)
      // Only an include graph has system headers.
      surplus += file == NoId ? direction == Direction::Includers : !scratch.contains(file);
    return {surplus, llvm::count_if(links.from(placed.subject(), direction), [&](const Link *link) {
              return link->strength == Strength::Must && !shown.contains(link->far(direction));
            })};
  }

  /// A page that no file has is not drift by that alone, in an include graph: it may lie behind a
  /// header from outside the project.
  void noteGoneFiles(const PlacedMap &placed) {
    for (const auto &[node, id] : llvm::enumerate(placed.files))
      if (id != NoId && catalog.files[id].presence == Presence::Gone &&
          (catalog.files[id].isSubject || placed.direction == Direction::Includers))
        ledger.gone(placed, node);
  }

  /// For a file whose lines are unknown, its own map is all there is to go by.
  void takeOwnWord(const PlacedMap &placed) {
    if (catalog.files[placed.subject()].presence == Presence::Scanned)
      return;
    for (const DocId file : placed.files)
      if (file != NoId)
        links.add(placed.subject(), file, Strength::Former);
    links.close(placed.subject());
  }

  void findMissing(const PlacedMap &placed) {
    for (const DocId near : placed.files) {
      if (near == NoId)
        continue;
      for (Link *link : links.from(near, placed.direction)) {
        const DocId far = link->far(placed.direction);
        if (shown.contains(far))
          continue;
        if (link->isRequiredBy(placed.map) && !shown.mayBeAnonymous(far) &&
            shown.wouldSurviveCut(*link))
          ledger.undocumented(*link, placed);
        else
          link->isInDoubt = true;
      }
    }
  }

  void findSurplus(const PlacedMap &placed) {
    inCode.clear();
    shown.spread(placed.subject(), inCode, isInCode);
    std::vector<uint32_t> surplus;
    for (const auto &[node, file] : llvm::enumerate(placed.files))
      if (file != NoId && !inCode.contains(file))
        surplus.push_back(uint32_t(node));
    if (surplus.empty())
      return;

    explained.clear();
    shown.spread(placed.subject(), explained, isAnyLink);
    for (const uint32_t node : surplus)
      creditKnownCauses(placed, node);
    // What only follows from another surplus link waits until that one is entered.
    std::ranges::stable_partition(surplus, [&](uint32_t node) {
      return llvm::none_of(links.from(placed.files[node], opposite(placed.direction)),
                           [&](const Link *link) {
                             const DocId near = link->far(opposite(placed.direction));
                             return shown.contains(near) && !explained.contains(near);
                           });
    });
    for (const uint32_t node : surplus) {
      if (explained.contains(placed.files[node]))
        continue;
      if (placed.direction == Direction::Includes)
        addUnreached(placed, node);
      else
        addFormerIncluder(placed, node);
      shown.spread(placed.files[node], explained, isAnyLink);
    }
  }

  /// Lists the map with each cause, found elsewhere, that accounts for one of its nodes.
  void creditKnownCauses(const PlacedMap &placed, uint32_t node) {
    const DocId file = placed.files[node];
    const Direction back = opposite(placed.direction);
    for (const Link *link : links.from(file, back)) {
      if (isInCode(*link) || !shown.contains(link->far(back)))
        continue;
      if (ledger.isStale(link->includer, link->included))
        ledger.stale(link->includer, link->included, placed, node);
      else if (ledger.isStale(NoId, link->included) &&
               catalog.files[link->includer].presence == Presence::Scanned)
        ledger.stale(NoId, link->included, placed, node);
    }
  }

  /// Graphviz writes a file after one that includes it.
  DocId openFileBefore(const PlacedMap &placed, uint32_t node) const {
    for (const auto &[earlier, file] : llvm::enumerate(ArrayRef(placed.files).take_front(node)))
      if (file != NoId && links.isOpen(file) &&
          placed.map.nodes[earlier].number <= placed.map.nodes[node].number)
        return file;
    return NoId;
  }

  void addUnreached(const PlacedMap &placed, uint32_t node) {
    const DocId id = placed.files[node];
    const DocFile &file = catalog.files[id];
    const DocId open = openFileBefore(placed, node);
    const bool isBehindGone = open != NoId && catalog.files[open].presence == Presence::Gone;
    if (isBehindGone && file.presence != Presence::Gone)
      return;
    if (open != NoId && !isBehindGone) {
      if (reported.insert(id))
        catalog.leaveUndecided(placed.map, placed.map.nodes[node].line,
                               "the map has " + file.name + ", which " + catalog.files[open].name +
                                   " may include",
                               "set GENERATE_XML = YES, or use Doxygen 1.9.7 or later");
      return;
    }
    // An earlier file with a map of its own would have been blamed there.
    SmallVector<DocId> suspects{placed.subject()};
    for (const DocId earlier : ArrayRef(placed.files).slice(1, node - 1))
      if (earlier != NoId && !hasIncludeMap.contains(earlier))
        suspects.push_back(earlier);
    Cause &cause = ledger.stale(suspects.size() == 1 ? placed.subject() : NoId, id, placed, node);
    cause.touchesChange = cause.touchesChange || llvm::any_of(suspects, [&](DocId suspect) {
                            return catalog.isChanged(suspect);
                          });
    links.add(placed.subject(), id, Strength::Former);
  }

  void addFormerIncluder(const PlacedMap &placed, uint32_t node) {
    const DocId id = placed.files[node];
    const bool followsUnknown =
        llvm::any_of(ArrayRef(placed.files).slice(1, node - 1), [&](DocId earlier) {
          return earlier != NoId && catalog.files[earlier].presence != Presence::Scanned &&
                 !catalog.files[earlier].isSubject && catalog.files[earlier].fits.empty();
        });
    if (catalog.files[id].presence == Presence::Scanned && !followsUnknown)
      ledger.stale(id, placed.subject(), placed, node);
  }

  Ledger &ledger;
  Catalog &catalog;
  Links &links;
  Shown shown;
  /// What the subject reaches in the code, and what it does with the former links too.
  FileTable inCode, explained;
  FileTable scratch;
  SparseSet hasIncludeMap, reported;
};

} // namespace

void settleDirections(Ledger &ledger) { ReachComparison(ledger).settleDirections(); }
void compareReach(Ledger &ledger) { ReachComparison(ledger).run(); }

} // namespace layerlint
