// Builds a `UnitResult` from what an engine reports. Both engines share this code, so they can
// differ only in the files that they enter and the lines that they take.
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
  void start(const ScanUnit &next);

  void enter(NodeId file) {
    if (entered.insert(file))
      result.entered.push_back(file);
  }

  /// Records that the preprocessor took an `#include` line of a project file, even if an include
  /// guard then skipped the target. `position` is as in `ResolvedInclude`.
  void take(NodeId file, uint32_t position, NameId header, NodeId target) {
    if ((position & ResolvedInclude::NotInOutline) != 0)
      return takeOutsideOutline({file, position, target, header, 1});
    assert(position < linesOf(file).size() && "directives and outline come from one content");
    Line &line = linesOf(file)[position];
    // In a header that is read as the main file, Clang treats `#include_next` as `#include`.
    if (file == unbuiltFile && line.isNext && line.header != NoId) {
      const FoundHeader next = resolveSkipped(file, line);
      noteLookup(next.baseName);
      target = next.file;
    }
    const bool isRepeat = line.takenIn == unit && line.taken.matches(header, target);
    line.takenIn = unit;
    if (!isRepeat)
      result.resolvedIncludes.push_back(idOf(line.taken, {file, position, target, header, 1}));
  }

  /// Records that the result could change if a file with this base name appeared or went away.
  void noteLookup(NameId baseName) {
    if (lookedUpNames.insert(baseName))
      result.lookedUpNames.push_back(baseName);
  }

  void report(UnitDiagnostic diagnostic);

  /// Resolves the skipped `#include` lines of the project files that were entered, and returns the
  /// result.
  UnitResult finish();

private:
  /// What a line resolved to last time. Most lines always resolve to the same file, so this saves a
  /// lookup in the `ResolvedIncludeTable`.
  struct LastResolution {
    NameId header = NoId;
    NodeId target = NoId;
    ResolvedIncludeId id = NoId;

    bool matches(NameId otherHeader, NodeId otherTarget) const {
      return header == otherHeader && target == otherTarget;
    }
  };
  struct Line {
    /// The number of the last unit that took the line.
    uint32_t takenIn = 0;
    /// The name to look up if the line is skipped. `NoId` under `#if 0`, or if the name is
    /// computed.
    NameId header = NoId;
    bool isNext = false;
    LastResolution taken, skipped;
  };
  struct FileLines {
    bool isKnown = false;
    std::vector<Line> lines;
  };

  std::vector<Line> &linesOf(NodeId file) {
    return file < files.size() && files[file].isKnown ? files[file].lines : loadLines(file);
  }
  ResolvedIncludeId idOf(LastResolution &last, const ResolvedInclude &resolved) {
    if (!last.matches(resolved.header, resolved.target))
      last = {resolved.header, resolved.target, resolvedIncludes.intern(resolved)};
    return last.id;
  }
  std::vector<Line> &loadLines(NodeId file);
  void takeOutsideOutline(const ResolvedInclude &resolved);
  FoundHeader resolveSkipped(NodeId file, const Line &line);

  SourceTree &tree;
  ResolvedIncludeTable &resolvedIncludes;
  HeaderFinder &finder;
  uint32_t unit = 0;
  /// The unit's source if no compile command names it, and otherwise `NoId`.
  NodeId unbuiltFile = NoId;
  UnitResult result;
  SparseSet entered, lookedUpNames, distinct;
  std::vector<FileLines> files;
};

} // namespace layerlint
