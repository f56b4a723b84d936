// Turns what an engine sees into a `UnitResult`. Both engines report here, so they cannot differ in
// anything but the files that they enter and the lines that they take.
#pragma once

#include "scan/clang/HeaderFinder.h"
#include "scan/state/ResolvedIncludeTable.h"
#include "support/SparseSet.h"

namespace layerlint {

/// One recorder serves one thread, a unit at a time.
class UnitRecorder {
public:
  UnitRecorder(SourceTree &tree, ResolvedIncludeTable &resolvedIncludes, HeaderFinder &finder)
      : tree(tree), resolvedIncludes(resolvedIncludes), finder(finder) {}

  /// Forgets whatever was recorded since the last `finish`.
  void start();

  void enter(NodeId file) {
    if (entered.insert(file))
      result.entered.push_back(file);
  }

  /// An `#include` was taken in a project file, even if a guard then skipped its target.
  void take(NodeId file, uint32_t position, NameId header, NodeId target) {
    if ((position & ResolvedInclude::NotInOutline) != 0)
      return takeOutsideOutline({file, position, target, header, 1});
    Line &line = linesOf(file)[position];
    const bool isRepeat = line.takenIn == unit && line.taken.matches(header, target);
    line.takenIn = unit;
    if (!isRepeat)
      result.resolvedIncludes.push_back(recall(line.taken, {file, position, target, header, 1}));
  }

  /// A lookup whose answer a new or deleted file of this base name could change.
  void noteLookup(NameId baseName) {
    if (lookedUpNames.insert(baseName))
      result.lookedUpNames.push_back(baseName);
  }

  void report(UnitDiagnostic diagnostic);

  /// Adds the lines of the entered project files that were not taken.
  UnitResult finish();

private:
  /// The last answer for a line. Most lines only ever have one, which saves hashing it.
  struct LastResolution {
    NameId header = NoId;
    NodeId target = NoId;
    ResolvedIncludeId id = NoId;

    bool matches(NameId otherHeader, NodeId otherTarget) const {
      return header == otherHeader && target == otherTarget;
    }
  };
  struct Line {
    uint32_t takenIn = 0;
    /// `NoId` if the line cannot be resolved without taking it.
    NameId header = NoId;
    bool isNext = false;
    LastResolution taken, skipped;
  };
  struct FileLines {
    bool isKnown = false;
    std::vector<Line> lines;
  };

  std::vector<Line> &linesOf(NodeId file) {
    return file < files.size() && files[file].isKnown ? files[file].lines : learnLines(file);
  }
  ResolvedIncludeId recall(LastResolution &memo, const ResolvedInclude &resolved) {
    if (!memo.matches(resolved.header, resolved.target))
      memo = {resolved.header, resolved.target, resolvedIncludes.intern(resolved)};
    return memo.id;
  }
  std::vector<Line> &learnLines(NodeId file);
  void takeOutsideOutline(const ResolvedInclude &resolved);
  FoundHeader resolveSkipped(NodeId file, const Line &line);

  SourceTree &tree;
  ResolvedIncludeTable &resolvedIncludes;
  HeaderFinder &finder;
  uint32_t unit = 0;
  UnitResult result;
  SparseSet entered, lookedUpNames, distinct;
  std::vector<FileLines> files;
};

} // namespace layerlint
