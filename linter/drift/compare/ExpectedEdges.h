// The edges that the maps must have, and those that they may have, going by today's code.
//
// Doxygen and Clang disagree even on fresh docs: Doxygen takes other `#if` branches, stops at files
// outside INPUT, and finds a header by the end of its path. So there is no one correct map, only a
// lower and an upper bound.
#pragma once

#include "drift/model/DoxygenRun.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/DenseMap.h>

#include <array>
#include <cassert>
#include <deque>

namespace layerlint {

/// How certain it is that fresh docs would have an edge, from least to most.
enum class Certainty : uint8_t {
  /// The code lacks the edge. The maps have it, and that difference is already accounted for.
  OnlyInDocs,
  /// Doxygen may or may not draw the edge.
  Possible,
  /// Doxygen draws the edge if it read the included file, which is likely but not known.
  Likely,
  /// The XML must have the edge, but the graphs may hide it.
  RequiredInXml,
  Required,
};

/// An include between two files, with what is expected of the maps and what they showed.
struct ExpectedEdge {
  DocFileId includer = NoId;
  DocFileId included = NoId;
  Certainty certainty = Certainty::Possible;
  /// The first `#include` line that gives it this certainty; `NoId` if it is only in the docs.
  EdgeId line = NoId;

  /// Some map has it as a direct include, or probably does.
  bool isDrawn = false;
  /// Some map lacks it, but for a reason other than drift, such as truncation.
  bool isUnconfirmed = false;
  /// Some map lacks it, and it has been recorded as undocumented.
  bool isUndocumented = false;

  /// The end that is further from the subject in a map of this direction.
  DocFileId farEnd(Direction direction) const {
    return direction == Direction::Includes ? included : includer;
  }
  DocFileId nearEnd(Direction direction) const { return farEnd(opposite(direction)); }

  bool isRequiredBy(const IncludeMap &map) const {
    return certainty == Certainty::Required || certainty == Certainty::Likely ||
           (certainty == Certainty::RequiredInXml && map.form == MapForm::XmlList);
  }
};

/// The expected edges of one Doxygen run, indexed by either end. They never move in memory.
class ExpectedEdges {
public:
  ExpectedEdges(const IncludeGraph &graph, const DoxygenRun &run);

  /// The edges that lead on from a file in a map of this direction. A file's includes are in the
  /// order of their lines.
  ArrayRef<ExpectedEdge *> from(DocFileId file, Direction direction) const {
    assert(direction != Direction::Unknown && "directions must be inferred first");
    return adjacent[size_t(direction)][file];
  }

  /// Returns null if there is no such edge.
  ExpectedEdge *find(DocFileId includer, DocFileId included) const {
    return byEnds.lookup({includer, included});
  }
  ExpectedEdge *find(DocFileId near, DocFileId far, Direction direction) const {
    return direction == Direction::Includes ? find(near, far) : find(far, near);
  }

  /// Two files have at most one edge, which keeps the highest certainty that it is given.
  void add(DocFileId includer, DocFileId included, Certainty certainty, EdgeId line = NoId);

  const std::deque<ExpectedEdge> &all() const { return edges; }

  /// Whether Doxygen may have seen includes in the file that the graph lacks, because the file is
  /// not scanned or has a computed include.
  bool hasUnknownIncludes(DocFileId file) const { return unknownIncludes[file]; }
  void markIncludesKnown(DocFileId file) { unknownIncludes.reset(file); }

  /// How many distinct headers the file always includes that have no page to link to.
  size_t unlinkedCount(DocFileId file) const { return unlinkedCounts[file]; }

private:
  void addIncludesOf(const IncludeGraph &graph, const DoxygenRun &run, FileId id, bool isParsed);
  void addImports(const IncludeGraph &graph);
  void addIncludesOfCandidates(DocFileId id, ArrayRef<DocFileId> candidates);

  std::deque<ExpectedEdge> edges;
  llvm::DenseMap<std::pair<DocFileId, DocFileId>, ExpectedEdge *> byEnds;
  /// Indexed by direction, then by file.
  std::array<std::vector<SmallVector<ExpectedEdge *, 0>>, 2> adjacent;
  llvm::BitVector unknownIncludes;
  std::vector<size_t> unlinkedCounts;
};

} // namespace layerlint
