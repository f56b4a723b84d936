#pragma once

#include "drift/compare/ExpectedEdges.h"
#include "support/SparseSet.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace layerlint {

/// A map from files to numbers that is cleared in constant time, since it is refilled for each of
/// thousands of include maps.
class SparseFileMap {
public:
  explicit SparseFileMap(size_t fileCount) : values(fileCount) {}

  void clear() { present.clear(); }
  bool contains(DocFileId file) const { return present.contains(file); }
  /// For a file without a number this returns `NoId`, which is greater than any number.
  uint32_t operator[](DocFileId file) const { return contains(file) ? values[file] : NoId; }

  /// Does nothing, and returns false, if the file has a number already.
  bool insert(DocFileId file, uint32_t value) {
    assert(file < values.size());
    if (!present.insert(file))
      return false;
    values[file] = value;
    return true;
  }

private:
  SparseSet present;
  std::vector<uint32_t> values;
};

/// Indexes one include map at a time by file, and tells whether truncation can explain why that map
/// lacks a file.
class MapIndex {
public:
  MapIndex(const DoxygenRun &run, const ExpectedEdges &expected);

  /// Makes `map` the current map, read in the given direction.
  void load(const ResolvedMap &map, Direction readAs);
  void load(const ResolvedMap &map) { load(map, map.direction); }

  bool contains(DocFileId file) const { return nodes.contains(file); }
  /// The index of the file's node, or `NoId` if the map lacks it.
  uint32_t nodeOf(DocFileId file) const { return nodes[file]; }

  /// Searches breadth first from `start` along the expected edges that `follows` accepts, and adds
  /// each new file to `distances`. It visits only files that the map shows or that Doxygen may
  /// hide.
  void search(DocFileId start, SparseFileMap &distances,
              llvm::function_ref<bool(const ExpectedEdge &)> follows) const;

  /// Whether the map would show the far end of the edge even if Doxygen truncated the graph.
  bool survivesTruncation(const ExpectedEdge &edge);

  /// Whether the map has all of the subject's direct neighbours. With too many of them, Doxygen
  /// draws no graph, but old versions drew a truncated one.
  bool showsAllNeighbours() const;

  /// Whether a file that the map seems to lack may be one of its anonymous pages.
  bool mayBeAnonymous(DocFileId file) const { return hasAnonymous && run.files[file].page.empty(); }

private:
  bool mayBeTruncated() const;
  void measureDistances();
  void measureDoxygenDepths();

  const DoxygenRun &run;
  const ExpectedEdges &expected;
  const ResolvedMap *current = nullptr;
  Direction direction = Direction::Includes;
  SparseFileMap nodes;
  bool hasAnonymous = false;

  /// The members below are computed only when `survivesTruncation` needs them.
  bool isMeasured = false;
  /// An upper bound on each file's distance from the subject.
  SparseFileMap maxDistances;
  /// A lower bound on the distance of the map's furthest node.
  uint32_t furthestDistance = 0;
  /// The depth at which Doxygen's depth-first walk first meets each file.
  SparseFileMap firstDepths;
  /// The greatest depth that this walk records for a node of the map.
  uint32_t greatestDepth = 0;
  SparseFileMap scratch;
};

} // namespace layerlint
