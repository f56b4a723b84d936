// Builds a `UnitResult` from what an engine reports. Both engines share this code, so they can
// differ only in the files that they enter and the lines that they take.
#pragma once

#include "scan/clang/HeaderFinder.h"
#include "scan/state/ScanState.h"
#include "support/SparseSet.h"

#include <llvm/ADT/SetVector.h>

#include <array>
#include <cassert>

#include <unordered_map>

namespace layerlint {

/// One recorder serves one thread, a unit at a time.
class UnitRecorder {
public:
  UnitRecorder(ScanState &state, HeaderFinder &finder)
      : state(state), tree(state.tree), finder(finder) {}

  /// Forgets whatever was recorded since the last `finish`.
  void start(const ScanUnit &next);

  void enter(NodeId file) {
    if (FileRecord &record = recordOf(file); std::exchange(record.enteredIn, unit) != unit)
      (record.inProject ? projectFiles : outsideFiles).push_back(file);
  }

  /// Records that the preprocessor took an `#include` line of a project file, even if an include
  /// guard then skipped the target. `position` is as in `ResolvedInclude`.
  void take(NodeId file, uint32_t position, NameId header, NodeId target) {
    if ((position & ResolvedInclude::NotInOutline) != 0)
      return addExtra({file, position, target, header, 1});
    assert(position < recordOf(file).lines.size() &&
           "directives and outline come from one content");
    Line &line = recordOf(file).lines[position];
    if (line.isNext && file == unbuiltFile)
      target = resolveNextInMainFile(file, line, target);
    if (std::exchange(line.takenIn, unit) != unit)
      idOf(line.taken, {file, position, target, header, 1});
    else if (!line.taken.matches(header, target))
      addExtra({file, position, target, header, 1});
  }

  /// Records that the preprocessor reached a C++20 import of a project file, and looks up its
  /// header if it names one. Returns whether it does, since a header unit may define macros.
  bool takeImport(NodeId file, uint32_t position);

  /// Records that the result could change if a file with this base name appeared or went away.
  void noteLookup(NameId baseName) {
    if (isLookedUp.insert(baseName))
      lookedUpNames.push_back(baseName);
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
    bool namesModule = false;
    LastResolution taken, skipped;
  };
  struct RecentVisit {
    uint64_t hash = 0;
    ListId id = NoId;
  };

  struct FileRecord {
    bool isLoaded = false;
    bool inProject = false;
    /// The number of the last unit that entered the file.
    uint32_t enteredIn = 0;
    /// The last two visits of the file. The next is nearly always one of them, which saves a lookup
    /// in the shared table.
    std::array<RecentVisit, 2> recentVisits{};
    SmallVector<Line, 0> lines;
  };

  FileRecord &recordOf(NodeId file) {
    return file < files.size() && files[file].isLoaded ? files[file] : loadRecord(file);
  }
  ResolvedIncludeId idOf(LastResolution &last, const ResolvedInclude &resolved) {
    if (!last.matches(resolved.header, resolved.target))
      last = {resolved.header, resolved.target, state.resolvedIncludes.intern(resolved)};
    return last.id;
  }
  FileRecord &loadRecord(NodeId file);
  void addExtra(const ResolvedInclude &resolved);
  FoundHeader resolveSkipped(NodeId file, const Line &line);
  NodeId resolveNextInMainFile(NodeId file, const Line &line, NodeId clangsTarget);
  ListId finishVisit(NodeId file, FileRecord &record);
  ListId listOutsideFiles();

  ScanState &state;
  SourceTree &tree;
  HeaderFinder &finder;
  /// By `NodeId`.
  std::vector<FileRecord> files;
  std::vector<uint32_t> buffer;
  std::unordered_map<uint64_t, ListId> outsideLists;

  uint32_t unit = 0;
  /// The unit's source if no compile command names it, and otherwise `NoId`.
  NodeId unbuiltFile = NoId;
  /// The files that the unit has entered.
  std::vector<NodeId> projectFiles, outsideFiles;
  std::vector<NameId> lookedUpNames;
  SparseSet isLookedUp;
  /// By file, the includes that have no place in a `Line`: further targets of a line that was taken
  /// several times, and lines that the outline lacks.
  llvm::DenseMap<NodeId, llvm::SmallSetVector<ResolvedIncludeId, 4>> extras;
  std::vector<UnitDiagnostic> diagnostics;
};

} // namespace layerlint
