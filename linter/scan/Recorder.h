// Turns what an engine sees into a `UnitResult`. Both engines report here, so they cannot differ in
// anything but the files that they enter and the lines that they take.
#pragma once

#include "scan/InclusionTable.h"
#include "scan/clang/HeaderFinder.h"
#include "support/SparseSet.h"

namespace layerlint {

/// One recorder serves one thread, a unit at a time.
class Recorder {
public:
  Recorder(SourceTree &tree, InclusionTable &inclusions, HeaderFinder &finder)
      : tree(tree), inclusions(inclusions), finder(finder) {}

  /// Forgets whatever was recorded since the last `finish`.
  void start();

  void enter(NodeId file) {
    if (entered.insert(file))
      result.entered.push_back(file);
  }

  /// An `#include` was taken in a project file, even if a guard then skipped its target.
  void take(NodeId file, uint32_t position, NameId header, NodeId target) {
    if ((position & Inclusion::Unlisted) != 0)
      return takeUnlisted({file, position, target, header, 1});
    Line &line = linesOf(file)[position];
    const bool isRepeat = line.takenIn == unit && line.taken.answers(header, target);
    line.takenIn = unit;
    if (!isRepeat)
      result.inclusions.push_back(recall(line.taken, {file, position, target, header, 1}));
  }

  /// A lookup whose answer a new or deleted file of this base name could change.
  void seek(NameId baseName) {
    if (sought.insert(baseName))
      result.sought.push_back(baseName);
  }

  void remark(Remark remark);

  /// Adds the lines of the entered project files that were not taken.
  UnitResult finish();

private:
  /// The last answer for a line. Most lines only ever have one, which saves hashing it.
  struct Memo {
    NameId header = NoId;
    NodeId target = NoId;
    InclusionId id = NoId;

    bool answers(NameId otherHeader, NodeId otherTarget) const {
      return header == otherHeader && target == otherTarget;
    }
  };
  struct Line {
    uint32_t takenIn = 0;
    /// `NoId` if the line cannot be resolved without taking it.
    NameId header = NoId;
    bool isNext = false;
    Memo taken, skipped;
  };
  struct FileLines {
    bool isKnown = false;
    std::vector<Line> lines;
  };

  std::vector<Line> &linesOf(NodeId file) {
    return file < files.size() && files[file].isKnown ? files[file].lines : learnLines(file);
  }
  InclusionId recall(Memo &memo, const Inclusion &inclusion) {
    if (!memo.answers(inclusion.header, inclusion.target))
      memo = {inclusion.header, inclusion.target, inclusions.intern(inclusion)};
    return memo.id;
  }
  std::vector<Line> &learnLines(NodeId file);
  void takeUnlisted(const Inclusion &inclusion);
  Found resolveSkipped(NodeId file, const Line &line);

  SourceTree &tree;
  InclusionTable &inclusions;
  HeaderFinder &finder;
  uint32_t unit = 0;
  UnitResult result;
  SparseSet entered, sought, distinct;
  std::vector<FileLines> files;
};

} // namespace layerlint
