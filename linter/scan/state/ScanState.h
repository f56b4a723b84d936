#pragma once

#include "scan/state/ParsedDatabases.h"
#include "scan/state/ResolvedIncludeTable.h"
#include "scan/state/ScanOptions.h"
#include "support/SparseSet.h"

#include <deque>

namespace layerlint {

/// A unit together with its result.
struct ScannedUnit {
  ScanUnit unit;
  /// Identifies the unit in the cache.
  uint64_t key = 0;
  UnitResult result;
};

/// The tables that a scan fills in, and that later scans start from.
struct ScanState {
  ScanState(std::shared_ptr<FileTable> table, const Workspace &workspace)
      : tree(std::move(table), workspace) {}

  /// Makes the units of the last scan `reusable`, and resets the totals.
  void startScan(const Workspace &workspace);

  /// Adds a finished unit to the totals from `enteredFiles` to `usedBy`, so that later steps
  /// need not visit every unit.
  void addToTotals(const ScannedUnit &scanned);

  /// The strongest kind of unit that entered the file, if any did.
  std::optional<UnitKind> bestEntryOf(NodeId file) const {
    return file < enteredBy.size() ? enteredBy[file] : std::nullopt;
  }

  FileVisit visit(ListId id) const { return FileVisit(lists[id]); }

  /// The mapped cache file, which the outlines that were read from it point into.
  std::shared_ptr<const void> cacheFile;
  SourceTree tree;
  ParsedDatabases commands;
  Originals originals;
  ResolvedIncludeTable resolvedIncludes;
  IdListTable lists;
  std::deque<ScannedUnit> units;

  /// The files that some unit entered, the units' visits of them, and the includes that they
  /// resolved, each in the order first seen. A visit is repeated for each kind of unit.
  std::vector<NodeId> enteredFiles;
  std::vector<ListId> usedVisits;
  std::vector<ResolvedIncludeId> usedIncludes;
  /// The strongest kind of unit that entered each file, and that resolved each include.
  std::vector<std::optional<UnitKind>> enteredBy, usedBy;
  /// For each `UnitKind`, which lists are in the totals as those of such a unit.
  std::array<SmallVector<bool, 0>, 3> countedLists;
  std::array<SparseSet, 3> countedOutsideFiles;

  /// The results of earlier scans that are still valid, by `ScannedUnit::key`.
  llvm::DenseMap<uint64_t, UnitResult> reusable;
  /// The hash of the list of built files that `nearestBuilt` refers to.
  uint64_t builtFilesHash = 0;
  /// For each unbuilt file, the index of the built file whose flags it is read with.
  llvm::DenseMap<NodeId, uint32_t> nearestBuilt;
  /// How many files and units had to be worked on since the state was stored.
  size_t unsavedChanges = 0;
};

/// Gives each file of the source tree its project name, and says whether it is a project file,
/// excluded, or outside. For one thread.
class FileClassifier {
public:
  FileClassifier(const SourceTree &tree, const ScanOptions &options)
      : tree(tree), options(options) {}

  FileKind kindOf(NodeId file) {
    return file < kinds.size() && kinds[file] ? *kinds[file] : classify(file);
  }
  /// The file's project name, or its absolute path if it lies outside the project.
  const std::string &nameOf(NodeId file) {
    kindOf(file);
    return names[file];
  }
  bool isInBuildFolder(NodeId file) { return StringRef(nameOf(file)).starts_with(BuildPrefix); }

private:
  FileKind classify(NodeId file);

  const SourceTree &tree;
  const ScanOptions &options;
  /// By `NodeId`. A name keeps its address as the tree grows.
  std::vector<std::optional<FileKind>> kinds;
  std::deque<std::string> names;
};

} // namespace layerlint
