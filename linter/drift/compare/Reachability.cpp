#include "drift/compare/Differences.h"

#include "drift/compare/MapIndex.h"

#include <algorithm>

namespace layerlint {
namespace {

bool isInCode(const ExpectedEdge &edge) { return edge.certainty != Certainty::OnlyInDocs; }
bool isAnyEdge(const ExpectedEdge &) { return true; }

/// Compares the files that each map without arrows shows with the files that its subject reaches in
/// the code. It also reports the deleted files of every kind of map.
class ReachabilityComparison {
public:
  explicit ReachabilityComparison(Differences &differences)
      : differences(differences), files(differences.run.files), expected(differences.expected),
        index(differences.run, expected), reached(files.size()), explained(reached) {}

  /// How badly the map fits the code if it is read in this direction: the number of nodes that the
  /// subject does not reach, then the number of direct edges that the map lacks.
  std::pair<size_t, size_t> countMismatches(const ResolvedMap &map, Direction direction) {
    index.load(map, direction);
    reached.clear();
    index.search(map.subjectFile(), reached, isInCode);
    size_t unreached = 0;
    for (const DocFileId file : map.files)
      // A node without a link is a system header, which only a map of includes has.
      unreached += file == NoId ? direction == Direction::Includers : !reached.contains(file);
    const size_t missing =
        llvm::count_if(expected.from(map.subjectFile(), direction), [&](const ExpectedEdge *edge) {
          return edge->certainty == Certainty::Required && !index.contains(edge->farEnd(direction));
        });
    return {unreached, missing};
  }

  void run() {
    std::vector<const ResolvedMap *> withoutArrows;
    for (const ResolvedMap &map : differences.run.maps) {
      findDeletedFiles(map);
      if (map.direction == Direction::Includes) {
        hasIncludeMap.insert(map.subjectFile());
        trustMapOfUnscannedFile(map);
      }
      if (!map.hasArrows())
        withoutArrows.push_back(&map);
    }
    // Small maps go first, since the smallest map that shows a difference is nearest to its cause.
    std::ranges::stable_sort(withoutArrows, {}, [](const ResolvedMap *map) {
      return std::pair(map->direction, map->files.size());
    });
    for (const ResolvedMap *map : withoutArrows) {
      index.load(*map);
      findUndocumented(*map);
      findStale(*map);
    }
  }

private:
  /// Reports the deleted files that were surely the project's: those that have a map of their own,
  /// or that included a project file. Any other may be an external header that Doxygen also read.
  void findDeletedFiles(const ResolvedMap &map) {
    for (const auto &[node, id] : llvm::enumerate(map.files))
      if (id != NoId && files[id].state == FileState::Deleted &&
          (files[id].isSubject || map.direction == Direction::Includers))
        differences.addStale(NoId, id, map, node);
  }

  /// The graph does not know what an unscanned file includes, so its own map is taken to be right.
  void trustMapOfUnscannedFile(const ResolvedMap &map) {
    if (files[map.subjectFile()].state == FileState::Scanned)
      return;
    for (const DocFileId file : map.files)
      if (file != NoId)
        expected.add(map.subjectFile(), file, Certainty::OnlyInDocs);
    expected.markIncludesKnown(map.subjectFile());
  }

  void findUndocumented(const ResolvedMap &map) {
    for (const DocFileId near : map.files) {
      if (near == NoId)
        continue;
      for (ExpectedEdge *edge : expected.from(near, map.direction)) {
        const DocFileId far = edge->farEnd(map.direction);
        if (index.contains(far))
          continue;
        if (edge->isRequiredBy(map) && !index.mayBeAnonymous(far) &&
            index.survivesTruncation(*edge))
          differences.addUndocumented(*edge, map);
        else
          edge->isUnconfirmed = true;
      }
    }
  }

  void findStale(const ResolvedMap &map) {
    reached.clear();
    index.search(map.subjectFile(), reached, isInCode);
    std::vector<uint32_t> unreached;
    for (const auto &[node, file] : llvm::enumerate(map.files))
      if (file != NoId && !reached.contains(file))
        unreached.push_back(uint32_t(node));
    if (unreached.empty())
      return;

    explained.clear();
    index.search(map.subjectFile(), explained, isAnyEdge);
    for (const uint32_t node : unreached)
      addMapToKnownDifferences(map, node);
    // A node that another unexplained node leads to goes last, as that one may explain it.
    std::ranges::stable_partition(unreached, [&](uint32_t node) {
      return llvm::none_of(expected.from(map.files[node], opposite(map.direction)),
                           [&](const ExpectedEdge *edge) {
                             const DocFileId near = edge->nearEnd(map.direction);
                             return index.contains(near) && !explained.contains(near);
                           });
    });
    for (const uint32_t node : unreached) {
      if (explained.contains(map.files[node]))
        continue;
      if (map.direction == Direction::Includes)
        addFormerInclude(map, node);
      else
        addFormerIncluder(map, node);
      index.search(map.files[node], explained, isAnyEdge);
    }
  }

  /// Lists this map with each difference, found in another map, that explains one of its nodes.
  void addMapToKnownDifferences(const ResolvedMap &map, uint32_t node) {
    for (const ExpectedEdge *edge : expected.from(map.files[node], opposite(map.direction))) {
      if (isInCode(*edge) || !index.contains(edge->nearEnd(map.direction)))
        continue;
      if (differences.isStale(edge->includer, edge->included))
        differences.addStale(edge->includer, edge->included, map, node);
      else if (differences.isStale(NoId, edge->included) &&
               files[edge->includer].state == FileState::Scanned)
        differences.addStale(NoId, edge->included, map, node);
    }
  }

  /// A file with unknown includes that may have included the node, or `NoId`. Only earlier nodes
  /// qualify, since Graphviz writes a file after one that includes it.
  DocFileId findPossibleIncluder(const ResolvedMap &map, uint32_t node) const {
    for (const auto &[earlier, file] : llvm::enumerate(ArrayRef(map.files).take_front(node)))
      if (file != NoId && expected.hasUnknownIncludes(file) &&
          map.nodes[earlier].number <= map.nodes[node].number)
        return file;
    return NoId;
  }

  /// Handles a node of an include map that the subject no longer reaches.
  void addFormerInclude(const ResolvedMap &map, uint32_t node) {
    const DocFileId id = map.files[node];
    const DocFileId includer = findPossibleIncluder(map, node);
    const bool followsDeleted = includer != NoId && files[includer].state == FileState::Deleted;
    if (followsDeleted && files[id].state != FileState::Deleted)
      return;
    if (includer != NoId && !followsDeleted) {
      if (listedAsUndecided.insert(id))
        differences.undecided.push_back(
            {map.name, map.nodes[node].line,
             "the map has " + files[id].name + ", which " + files[includer].name + " may include",
             "set GENERATE_XML = YES, or use Doxygen 1.9.7 or later"});
      return;
    }
    // An earlier file that has a map of its own is no suspect: that map would have shown the
    // change.
    SmallVector<DocFileId> suspects{map.subjectFile()};
    for (const DocFileId earlier : ArrayRef(map.files).slice(1, node - 1))
      if (earlier != NoId && !hasIncludeMap.contains(earlier))
        suspects.push_back(earlier);
    differences.addStale(suspects.size() == 1 ? map.subjectFile() : NoId, id, map, node)
        .suspects.insert(suspects.begin(), suspects.end());
    expected.add(map.subjectFile(), id, Certainty::OnlyInDocs);
  }

  /// Handles a node of an includer map that no longer reaches the subject.
  void addFormerIncluder(const ResolvedMap &map, uint32_t node) {
    const DocFileId id = map.files[node];
    const bool followsUnknownFile =
        llvm::any_of(ArrayRef(map.files).slice(1, node - 1), [&](DocFileId earlier) {
          return earlier != NoId && files[earlier].state != FileState::Scanned &&
                 !files[earlier].isSubject && files[earlier].candidates.empty();
        });
    if (files[id].state == FileState::Scanned && !followsUnknownFile)
      differences.addStale(id, map.subjectFile(), map, node);
  }

  Differences &differences;
  const std::vector<DocFile> &files;
  ExpectedEdges &expected;
  MapIndex index;
  /// The files that the current map's subject reaches in the code.
  SparseFileMap reached;
  /// The files that it reaches if the removed includes that are already known count too.
  SparseFileMap explained;
  SparseSet hasIncludeMap;
  SparseSet listedAsUndecided;
};

} // namespace

void inferDirections(Differences &differences, llvm::MutableArrayRef<ResolvedMap> maps) {
  ReachabilityComparison comparison(differences);
  for (ResolvedMap &map : maps)
    if (map.direction == Direction::Unknown)
      map.direction = comparison.countMismatches(map, Direction::Includers) <
                              comparison.countMismatches(map, Direction::Includes)
                          ? Direction::Includers
                          : Direction::Includes;
}

void compareReachability(Differences &differences) { ReachabilityComparison(differences).run(); }

} // namespace layerlint
