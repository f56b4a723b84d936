#pragma once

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

  /// Makes the units of the last scan `reusable`, and resets the totals.
  void startScan(const Workspace &workspace);

  /// Adds the units from `firstUnit` on to the totals from `enteredFiles` to `usedBy`, so that
  /// later steps need not visit every unit.
  void addToTotals(size_t firstUnit, unsigned jobs);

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
  /// What the engines keep for the next scan in this process. May be null.
  std::shared_ptr<EngineCache> engineCache;

  /// The files that some unit entered and the includes that they resolved, in the order first seen.
  std::vector<NodeId> enteredFiles;
  std::vector<ResolvedIncludeId> usedIncludes;
  /// The strongest kind of unit that entered each file, made each visit, and resolved each include.
  std::vector<std::optional<UnitKind>> enteredBy, visitedBy, usedBy;

  ReusableResults reusable;
  /// The hash of the list of built files that `nearestBuilt` refers to.
  uint64_t builtFilesHash = 0;
  /// For each unbuilt file, the index of the built file whose flags it is read with.
  llvm::DenseMap<NodeId, uint32_t> nearestBuilt;
  /// Roughly how many entries of `resolvedIncludes` and `lists` the last scan needed.
  size_t entriesInUse = 0;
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
  std::string nameOf(NodeId file) {
    kindOf(file);
    return names[file].str();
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
