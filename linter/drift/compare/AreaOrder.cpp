// Before Doxygen 1.9.7 an image map has no arrows, but the order of its areas reveals most direct
// includes. Graphviz writes the subject, then its neighbours in ascending order of node number,
// then the new neighbours of node 2, those of node 3, and so on.
//
// The "ascending prefix" of a map is its areas up to the first drop in node number. It starts with
// all of the subject's direct neighbours. Any areas after those are neighbours of earlier areas.
#include "drift/compare/Differences.h"

#include "drift/compare/MapIndex.h"

#include <algorithm>

namespace layerlint {
namespace {

/// The subject is included, so that an index into the result is the index of a node.
ArrayRef<DocFileId> ascendingPrefix(const ResolvedMap &map) {
  const auto end = std::ranges::is_sorted_until(map.nodes, {}, &MapNode::number);
  return ArrayRef(map.files).take_front(end - map.nodes.begin());
}

/// Compares the ascending prefix of each image map without arrows with the subject's direct edges.
class AreaOrderComparison {
public:
  explicit AreaOrderComparison(Differences &differences)
      : differences(differences), files(differences.run.files), expected(differences.expected),
        index(differences.run, expected) {}

  void run() {
    std::vector<const ResolvedMap *> ordered;
    for (const ResolvedMap &map : differences.run.maps) {
      if (map.form == MapForm::OrderedAreas) {
        ordered.push_back(&map);
        bySubject[{map.subjectFile(), map.direction}] = &map;
      } else if (map.hasArrows() && map.direction == Direction::Includes) {
        hasExactIncludes.insert(map.subjectFile());
      }
    }
    for (const Direction direction : {Direction::Includes, Direction::Includers})
      hasAllMaps[size_t(direction)] = seemsToHaveAllMaps(direction);
    for (const ResolvedMap *map : ordered)
      findUndocumented(*map);
    for (const ResolvedMap *map : ordered)
      findStale(*map);
    for (const ResolvedMap *map : ordered)
      if (map->direction == Direction::Includes)
        findAmbiguousChanges(*map);
  }

private:
  const ResolvedMap *mapOf(DocFileId file, Direction direction) const {
    const auto found = bySubject.find({file, direction});
    return found == bySubject.end() ? nullptr : found->second;
  }

  /// Whether the rule names all the maps that Doxygen made, and not a selection. Only then does a
  /// file's lack of a map show that it had no neighbours.
  bool seemsToHaveAllMaps(Direction direction) const {
    auto isRequired = [](const ExpectedEdge *edge) {
      return edge->certainty == Certainty::Required;
    };
    size_t withMap = 0, withoutMap = 0;
    for (const auto &[id, file] : llvm::enumerate(files))
      if (!file.page.empty() && llvm::any_of(expected.from(id, direction), isRequired))
        ++(mapOf(id, direction) ? withMap : withoutMap);
    return withMap >= 3 && withoutMap <= withMap / 4;
  }

  void findUndocumented(const ResolvedMap &map) {
    const ArrayRef<DocFileId> prefix = ascendingPrefix(map);
    index.load(map);
    const bool hasUnexplainedArea =
        size_t(llvm::count(prefix, NoId)) > expected.unlinkedCount(map.subjectFile());
    for (ExpectedEdge *edge : expected.from(map.subjectFile(), map.direction)) {
      const DocFileId far = edge->farEnd(map.direction);
      if (index.nodeOf(far) < prefix.size()) {
        edge->isDrawn = true;
        continue;
      }
      // An area without a link may be this very header, if Doxygen did not read it after all.
      if (edge->certainty == Certainty::Likely && hasUnexplainedArea)
        edge->certainty = Certainty::Possible;
      if (edge->isRequiredBy(map) && !index.mayBeAnonymous(far) && index.showsAllNeighbours())
        differences.addUndocumented(*edge, map);
      else
        edge->isUnconfirmed = true;
    }
  }

  /// Whether `near` may have had `far` as a neighbour when the docs were made.
  bool mayHaveLedTo(DocFileId near, DocFileId far, Direction direction) const {
    if (near == NoId) // An area without a link has neighbours only if it is a hidden file of INPUT.
      return llvm::any_of(expected.from(far, opposite(direction)), [&](const ExpectedEdge *edge) {
        return files[edge->nearEnd(direction)].status != DocStatus::Documented;
      });
    if (const ResolvedMap *map = mapOf(near, direction))
      return llvm::is_contained(ascendingPrefix(*map), far);
    return !hasAllMaps[size_t(direction)] || files[near].state != FileState::Scanned ||
           !expected.from(near, direction).empty();
  }

  /// Whether the subject reaches `far` through a hidden file of INPUT, which an old map omits.
  bool mayFollowOmittedNode(const ResolvedMap &map, DocFileId far) const {
    return map.omitsUnlinked &&
           llvm::any_of(expected.from(map.subjectFile(), map.direction),
                        [&](const ExpectedEdge *edge) {
                          const DocFileId between = edge->farEnd(map.direction);
                          return files[between].status != DocStatus::Documented &&
                                 expected.find(between, far, map.direction);
                        });
  }

  /// How many of the first nodes are certainly the subject and its direct neighbours. A node is a
  /// direct neighbour if no earlier area can have led to it, and then so are all before it.
  size_t countCertainlyDirect(const ResolvedMap &map) const {
    ArrayRef<DocFileId> prefix = ascendingPrefix(map);
    auto isLastDirect = [&] {
      return prefix.back() != NoId && !mayFollowOmittedNode(map, prefix.back()) &&
             llvm::none_of(prefix.drop_front().drop_back(), [&](DocFileId earlier) {
               return mayHaveLedTo(earlier, prefix.back(), map.direction);
             });
    };
    while (prefix.size() > 1 && !isLastDirect())
      prefix = prefix.drop_back();
    return prefix.size();
  }

  /// Whether the code has no direct edge between the map's subject and a linked file.
  bool isNoNeighbourInCode(const ResolvedMap &map, DocFileId far) const {
    if (far == NoId)
      return false;
    const ExpectedEdge *edge = expected.find(map.subjectFile(), far, map.direction);
    return !edge || edge->certainty == Certainty::OnlyInDocs;
  }

  Difference *addStale(const ResolvedMap &map, size_t node) {
    DocFileId includer = map.subjectFile(), included = map.files[node];
    if (map.direction == Direction::Includers)
      std::swap(includer, included);
    return differences.addStaleDirect(includer, included, map, node);
  }

  void findStale(const ResolvedMap &map) {
    if (llvm::none_of(ascendingPrefix(map).drop_front(),
                      [&](DocFileId file) { return isNoNeighbourInCode(map, file); }))
      return;
    for (size_t node = 1, end = countCertainlyDirect(map); node < end; ++node)
      if (isNoNeighbourInCode(map, map.files[node]))
        addStale(map, node);
  }

  /// Whether each area from `first` up to `end` can be an include of an earlier area.
  bool mayAllBeIndirect(ArrayRef<DocFileId> prefix, size_t first, size_t end) const {
    return llvm::all_of(llvm::seq(first, end), [&](size_t node) {
      return prefix[node] == NoId || llvm::any_of(prefix.slice(1, node - 1), [&](DocFileId file) {
               return file != NoId &&
                      (expected.hasUnknownIncludes(file) || expected.find(file, prefix[node]));
             });
    });
  }

  /// Whether the includer map of `included` proves that `includer` did not include it directly.
  bool isRefuted(DocFileId includer, DocFileId included) const {
    const ResolvedMap *includers = mapOf(included, Direction::Includers);
    return includers && !llvm::is_contained(ascendingPrefix(*includers), includer);
  }

  /// Handles an area that the subject does not include, but that stands before one that it does.
  /// Either the include of the first was removed, or the include of the second was added and that
  /// file was reached indirectly before. This blames whichever is possible and takes fewer edits.
  void findAmbiguousChanges(const ResolvedMap &map) {
    const DocFileId subject = map.subjectFile();
    const ArrayRef<DocFileId> prefix = ascendingPrefix(map);
    auto edgeTo = [&](size_t node) {
      return prefix[node] == NoId ? nullptr : expected.find(subject, prefix[node]);
    };
    auto isDirectInCode = [&](size_t node) {
      const ExpectedEdge *edge = edgeTo(node);
      return edge && edge->certainty == Certainty::Required && !edge->isUndocumented;
    };
    size_t end = prefix.size();
    while (end > 1 && !isDirectInCode(end - 1))
      --end;
    std::vector<size_t> removed, added;
    for (size_t node = 1; node < end; ++node) {
      if (prefix[node] != NoId && !edgeTo(node))
        removed.push_back(node);
      else if (!removed.empty() && isDirectInCode(node))
        added.push_back(node);
    }
    if (removed.empty() || hasExactIncludes.contains(subject) ||
        llvm::any_of(added, [&](size_t node) {
          return differences.run.skippedLines.contains(edgeTo(node)->line);
        }))
      return;

    const bool mayBeAdded =
        !expected.hasUnknownIncludes(subject) && mayAllBeIndirect(prefix, removed.front(), end);
    const bool mayBeRemoved = !mayBeAdded || llvm::none_of(removed, [&](size_t node) {
      return isRefuted(subject, prefix[node]);
    });
    const bool blamesAdded = mayBeAdded && (!mayBeRemoved || added.size() < removed.size());
    for (const size_t node : blamesAdded ? added : removed) {
      Difference *difference =
          blamesAdded ? &differences.addUndocumented(*edgeTo(node), map) : addStale(map, node);
      if (difference && mayBeAdded && mayBeRemoved)
        for (const size_t other : blamesAdded ? removed : added)
          difference->alternatives.push_back(prefix[other]);
    }
  }

  Differences &differences;
  const std::vector<DocFile> &files;
  ExpectedEdges &expected;
  MapIndex index;
  /// The maps with ordered areas, by subject and direction.
  std::map<std::pair<DocFileId, Direction>, const ResolvedMap *> bySubject;
  /// The files whose direct includes another map gives exactly, by arrows or as a list.
  SparseSet hasExactIncludes;
  /// The result of `seemsToHaveAllMaps` for each direction.
  std::array<bool, 2> hasAllMaps{};
};

} // namespace

void compareAreaOrder(Differences &differences) { AreaOrderComparison(differences).run(); }

} // namespace layerlint
