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
    FileRecord &record = recordOf(file);
    if (std::exchange(record.enteredIn, unit) == unit)
      return;
    (record.inProject ? projectFiles : outsideFiles).push_back(file);
    record.firstOutcome = uint32_t(outcomes.size());
    outcomes.append(record.lineCount, Outcome());
  }

  /// Asks the processor to load what `enter` will need, while the engine waits for other memory.
  void prefetch(NodeId file) const {
    if (file < files.size())
      __builtin_prefetch(&files[file]);
  }

  /// Records that the preprocessor took an `#include` line of a project file, even if an include
  /// guard then skipped the target. `position` is as in `ResolvedInclude`.
  void take(NodeId file, uint32_t position, NameId header, NodeId target) {
    if ((position & ResolvedInclude::NotInOutline) != 0)
      return addExtra({file, position, target, header, 1});
    const FileRecord &record = files[file];
    assert(record.enteredIn == unit && "a line is taken only after its file is entered");
    assert(position < record.lineCount && "directives and outline come from one content");
    if (file == unbuiltFile)
      target = targetInMainFile(file, lines[record.firstLine + position], target);
    Outcome &outcome = outcomes[record.firstOutcome + position];
    if (outcome.isTaken == 0)
      outcome = {header, target, 1};
    else if (outcome.header != header || outcome.target != target)
      addExtra({file, position, target, header, 1});
  }

  /// Records that the preprocessor took a line of an outside header.
  void takeOutside(NodeId file, unsigned line, NameId header, NodeId target);
  /// Makes a visit of the outside lines since the last call, and returns it for `repeatOutside`.
  ListId finishOutsideVisit();
  void repeatOutside(ListId visit) {
    if (visit != IdListTable::EmptyList)
      outsideVisits.push_back(visit);
  }

  /// Records a header that an option such as `-include` names.
  void takeForced(NameId header, NodeId target);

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
  /// What is needed to resolve a line that is skipped.
  struct Line {
    /// `NoId` under `#if 0`, or if the name is computed.
    NameId header = NoId;
    bool isNext = false;
    bool namesModule = false;
  };
  /// What a line resolves to in the current unit. It has no padding, since its bytes are hashed.
  struct Outcome {
    NameId header = NoId;
    NodeId target = NoId;
    uint32_t isTaken = 0;
  };

  /// All that a visit needs unless it skips a line or is new. A large project's records do not fit
  /// in the processor's cache, so each is kept within one cache line.
  struct alignas(64) FileRecord {
    bool isLoaded = false;
    bool inProject = false;
    /// The number of the last unit that entered the file.
    uint32_t enteredIn = 0;
    /// The file's parts of `lines` and `outcomes`.
    uint32_t lineCount = 0, firstLine = 0, firstOutcome = 0;
    /// The last visits of the file, newest first, and the hashes of their outcomes. The next is
    /// nearly always one of them, which saves the lookups in the shared tables.
    std::array<ListId, 3> recentVisits{};
    std::array<uint64_t, 3> recentHashes{};
  };

  FileRecord &recordOf(NodeId file) {
    return file < files.size() && files[file].isLoaded ? files[file] : loadRecord(file);
  }
  FileRecord &loadRecord(NodeId file);
  void addExtra(const ResolvedInclude &resolved);
  FoundHeader resolveSkipped(NodeId file, const Line &line);
  NodeId targetInMainFile(NodeId file, const Line &line, NodeId clangsTarget);
  ListId internVisit(NodeId file, ArrayRef<Outcome> ofLines, ArrayRef<ResolvedIncludeId> more);
  ListId finishVisit(NodeId file);
  ListId listOutsideFiles();

  ScanState &state;
  SourceTree &tree;
  HeaderFinder &finder;
  /// By `NodeId`.
  std::vector<FileRecord> files;
  std::vector<Line> lines;
  std::unordered_map<uint64_t, ListId> outsideLists;

  /// The last id of each line of an outside header, by file and line. It saves the shared table's
  /// lock.
  llvm::DenseMap<std::pair<NodeId, unsigned>, ResolvedIncludeId> outsideLines;

  const ScanUnit *current = nullptr;
  uint32_t unit = 0;
  /// The unit's source if no compile command names it, and otherwise `NoId`.
  NodeId unbuiltFile = NoId;
  /// The files that the unit has entered.
  std::vector<NodeId> projectFiles, outsideFiles;
  /// The outside visit that is under way, and those that are finished.
  std::vector<uint32_t> outsideVisit;
  std::vector<ListId> outsideVisits;
  /// One for each line of each of `projectFiles`.
  SmallVector<Outcome, 0> outcomes;
  std::vector<NameId> lookedUpNames;
  SparseSet isLookedUp;
  /// By file, the includes that have no place in `outcomes`: further targets of a line that was
  /// taken several times, and lines that the outline lacks.
  llvm::DenseMap<NodeId, llvm::SmallSetVector<ResolvedIncludeId, 4>> extras;
  std::vector<UnitDiagnostic> diagnostics;
};

} // namespace layerlint
