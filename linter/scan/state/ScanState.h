#pragma once

#include "scan/state/Journal.h"
#include "scan/state/LastGraph.h"
#include "scan/state/ParsedDatabases.h"
#include "scan/state/ResolvedIncludeTable.h"
#include "scan/state/ReusableResults.h"
#include "scan/state/ScanOptions.h"
#include "support/SparseSet.h"

namespace layerlint {

struct EngineCache;

/// The tables that a scan fills in, and that later scans start from.
struct ScanState {
  ScanState(std::shared_ptr<FileTable> table, const Workspace &workspace)
      : tree(std::move(table), workspace) {}

  /// Makes the units of the last scan `reusable`.
  void startScan(const Workspace &workspace);

  // The totals are the members from `useCounts` to `usedBy`. With them, later steps need not visit
  // every unit.
  void clearTotals();
  void addToTotals(size_t firstUnit, unsigned jobs);
  /// Adds `times` to the counts of a unit's lists. `totalFromCounts` then does the rest.
  void countUses(UnitKind kind, const UnitResult &result, int times);
  void totalFromCounts();

  /// The strongest kind of unit that entered the file, if any did.
  std::optional<UnitKind> bestEntryOf(NodeId file) const {
    return file < enteredBy.size() ? enteredBy[file] : std::nullopt;
  }

  FileVisit visit(ListId id) const { return FileVisit(lists[id]); }
  /// How many units make the visit.
  size_t countVisitors(ListId id) const;

  /// The mapped cache file, which the outlines that were read from it point into.
  std::shared_ptr<const void> cacheFile;
  SourceTree tree;
  ParsedDatabases commands;
  /// Reads the rest of `commands` from the cache file, while only their settings have been read.
  std::function<void()> restoreCommands;
  Originals originals;
  ResolvedIncludeTable resolvedIncludes;
  IdListTable lists;
  std::deque<ScannedUnit> units;
  /// What the engines keep for the next scan in this process. May be null.
  std::shared_ptr<EngineCache> engineCache;
  /// Since that was last dropped, and free memory returned to the system.
  size_t scansSinceRelease = 0;

  /// For each kind of unit, how many have each list as their outside files, and as a visit.
  using UseCounts = std::array<std::vector<uint32_t>, 6>;
  UseCounts useCounts;
  /// The files that some unit entered and the includes that they resolved, in the order first seen.
  std::vector<NodeId> enteredFiles;
  std::vector<ResolvedIncludeId> usedIncludes;
  /// The strongest kind of unit that entered each file, made each visit, and resolved each include.
  std::vector<std::optional<UnitKind>> enteredBy, visitedBy, usedBy;

  ReusableResults reusable;
  Journal journal;
  /// Unset if the changes since were more than edits to the text of sources.
  std::optional<LastGraph> lastGraph;
  /// The paths that have changed since the last scan.
  std::vector<NodeId> editedFiles;
  /// The hash of the list of built files that `nearestBuilt` refers to.
  uint64_t builtFilesHash = 0;
  /// For each unbuilt file, the index of the built file whose flags it is read with.
  llvm::DenseMap<NodeId, uint32_t> nearestBuilt;
  /// Roughly how many entries of `resolvedIncludes` and `lists` the last scan needed.
  size_t entriesInUse = 0;
  /// How many files and units had to be worked on since the state was stored.
  size_t unsavedChanges = 0;

private:
  void addUse(ListId list, size_t role);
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
  std::string nameOf(NodeId file) {
    kindOf(file);
    return names[file].str();
  }
  /// For a file of kind `Project`. The text lies in the table of files.
  StringRef nameInProject(NodeId file) const {
    return pathBelow(tree.workspace().root(), tree[file].path).value_or("");
  }
  bool isInBuildFolder(NodeId file) {
    return kindOf(file) == FileKind::Excluded && names[file].starts_with(BuildPrefix);
  }

private:
  FileKind classify(NodeId file);
  std::optional<StringRef> projectName(const PathNode &node);

  const SourceTree &tree;
  const ScanOptions &options;
  /// By `NodeId`.
  std::vector<std::optional<FileKind>> kinds;
  std::vector<StringRef> names;
  llvm::BumpPtrAllocator namesInBuildFolders;
  /// The last folder that was found to lie in no build folder.
  NodeId plainFolder = NoId;
};

} // namespace layerlint
