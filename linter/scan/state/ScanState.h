#pragma once

#include "scan/state/ResolvedIncludeTable.h"
#include "scan/state/ScanOptions.h"

#include <deque>

namespace layerlint {

/// A unit together with its result.
struct ScannedUnit {
  ScanUnit unit;
  /// Identifies the unit in the cache.
  uint64_t key = 0;
  UnitResult result;
};

/// The tables that a scan fills in, and that the cache carries from one run to the next.
struct ScanState {
  explicit ScanState(const Workspace &workspace) : tree(workspace) {}

  /// Adds a finished unit to `enteredFiles`, `usedIncludes`, `enteredBy` and `usedBy`, so that
  /// later steps need not visit every unit.
  void addToTotals(const ScannedUnit &scanned);

  /// The strongest kind of unit that entered the file, if any did.
  std::optional<UnitKind> bestEntryOf(NodeId file) const {
    return file < enteredBy.size() ? enteredBy[file] : std::nullopt;
  }

  FileVisit visit(ListId id) const { return FileVisit(lists[id]); }

  SourceTree tree;
  ResolvedIncludeTable resolvedIncludes;
  IdListTable lists;
  std::deque<ScannedUnit> units;

  /// The files that some unit entered and the includes that some unit resolved, in the order first
  /// seen.
  std::vector<NodeId> enteredFiles;
  std::vector<ResolvedIncludeId> usedIncludes;
  /// The strongest kind of unit that entered each file, that resolved each include, and that has
  /// each list in its result.
  std::vector<std::optional<UnitKind>> enteredBy, usedBy, listUsedBy;

  /// The results from the cache that are still valid, by `ScannedUnit::key`.
  llvm::DenseMap<uint64_t, UnitResult> reusable;
  /// The hash of the list of built files that `nearestBuilt` refers to.
  uint64_t builtFilesHash = 0;
  /// For each unbuilt file, the index of the built file whose flags it is read with.
  llvm::DenseMap<NodeId, uint32_t> nearestBuilt;
  /// This run has found out something that the cache file lacks.
  bool hasUnsavedChanges = false;
};

/// Gives each file of the source tree its project name, and says whether it is a project file,
/// excluded, or outside. For one thread.
class FileClassifier {
public:
  FileClassifier(const SourceTree &tree, const ScanOptions &options)
      : tree(tree), options(options) {}

  FileKind kindOf(NodeId file) { return classify(file).kind; }
  /// The file's project name, or its absolute path if it lies outside the project.
  const std::string &nameOf(NodeId file) { return classify(file).name; }
  bool isInBuildFolder(NodeId file) { return StringRef(nameOf(file)).starts_with(BuildPrefix); }

private:
  struct Classification {
    std::string name;
    FileKind kind = FileKind::Outside;
  };

  const Classification &classify(NodeId file);

  const SourceTree &tree;
  const ScanOptions &options;
  std::vector<std::unique_ptr<Classification>> classified;
};

} // namespace layerlint
