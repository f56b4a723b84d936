// What the code says that the maps must show, and what they may. Doxygen and Clang disagree for
// honest reasons: Doxygen takes other `#if` branches, stops at files outside INPUT, and finds a
// header by the end of its path. So there is no one right map, only these two bounds.
#pragma once

#include "drift/Catalog.h"

#include <llvm/ADT/DenseMap.h>

#include <array>
#include <deque>

namespace layerlint {

enum class Strength : uint8_t {
  /// Not in the code: the maps have it, and that is accounted for.
  Former,
  /// Doxygen may draw it.
  May,
  /// Doxygen draws it if it read the included file, which is only a guess.
  Guess,
  /// XML has it, though graphs may hide it.
  InXml,
  Must,
};

struct Link {
  DocId includer = NoId;
  DocId included = NoId;
  Strength strength = Strength::May;
  /// The first line that gives it this strength; `NoId` for a former link.
  EdgeId edge = NoId;

  /// Some map has it as a direct include, or may well have.
  bool isDrawn = false;
  /// Some map lacks it, which proves nothing.
  bool isInDoubt = false;
  /// Some map lacks it, and that is drift.
  bool isMissing = false;

  /// The end that is further from the subject of a graph.
  DocId far(Direction direction) const {
    return direction == Direction::Includes ? included : includer;
  }

  bool isRequiredBy(const IncludeMap &map) const {
    return strength == Strength::Must || strength == Strength::Guess ||
           (strength == Strength::InXml && map.form == MapForm::XmlList);
  }
};

class Links {
public:
  explicit Links(const Catalog &catalog);

  /// The links that lead on from a file in a graph; includes are in the order of their lines.
  ArrayRef<Link *> from(DocId file, Direction direction) const {
    return adjacent[size_t(direction)][file];
  }

  Link *find(DocId includer, DocId included) const { return byEnds.lookup({includer, included}); }
  Link *find(DocId near, DocId far, Direction direction) const {
    return direction == Direction::Includes ? find(near, far) : find(far, near);
  }

  /// Keeps the strongest of the links between two files.
  void add(DocId includer, DocId included, Strength strength, EdgeId edge = NoId);

  const std::deque<Link> &all() const { return links; }

  /// Whether Doxygen may have seen includes in the file that the code does not tell of.
  bool isOpen(DocId file) const { return open[file]; }
  void close(DocId file) { open.reset(file); }

  /// How many distinct headers the file surely includes and Doxygen surely cannot link.
  size_t unlinkedCount(DocId file) const { return unlinked[file]; }

private:
  class Builder;

  std::deque<Link> links;
  llvm::DenseMap<std::pair<DocId, DocId>, Link *> byEnds;
  std::array<std::vector<SmallVector<Link *, 0>>, 2> adjacent;
  llvm::BitVector open;
  std::vector<size_t> unlinked;
};

} // namespace layerlint
