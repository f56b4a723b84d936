#pragma once

#include "scan/state/ResolvedIncludeTable.h"
#include "scan/state/ScanOptions.h"

#include <deque>

namespace layerlint {

struct ScannedUnit {
  ScanUnit unit;
  /// Identifies the unit in the cache.
  uint64_t key = 0;
  UnitResult result;
};

/// What a scan builds up, and what the cache carries from one run to the next.
struct ScanState {
  explicit ScanState(const Workspace &workspace) : tree(workspace) {}

  /// Adds a finished unit to the sums below, so that nothing else has to visit every unit's lists.
  void addToTotals(const ScannedUnit &scanned);

  std::optional<UnitKind> bestEntryOf(NodeId file) const {
    return file < enteredBy.size() ? enteredBy[file] : std::nullopt;
  }

  SourceTree tree;
  ResolvedIncludeTable resolvedIncludes;
  std::deque<ScannedUnit> units;

  /// What some unit entered or resolved, in the order first seen.
  std::vector<NodeId> enteredFiles;
  std::vector<ResolvedIncludeId> usedIncludes;
  /// The best kind of unit that entered each file, and that has each inclusion.
  std::vector<std::optional<UnitKind>> enteredBy, usedBy;

  /// Results from the cache that still hold, by `ScannedUnit::key`.
  llvm::DenseMap<uint64_t, UnitResult> reusable;
  /// For each unbuilt file, the nearest built one, as an index into a list with this hash.
  uint64_t builtFilesHash = 0;
  llvm::DenseMap<NodeId, uint32_t> nearestBuilt;
  /// The cache on disk lacks something that this run learnt.
  bool hasUnsavedChanges = false;
};

/// Says what each file of the tree is to the project. For one thread.
class FileClassifier {
public:
  FileClassifier(const SourceTree &tree, const ScanOptions &options)
      : tree(tree), options(options) {}

  FileKind kindOf(NodeId file) { return roleOf(file).kind; }
  /// The project name, or else the absolute path.
  const std::string &nameOf(NodeId file) { return roleOf(file).name; }
  bool isInBuildFolder(NodeId file) { return StringRef(nameOf(file)).starts_with(BuildPrefix); }

private:
  struct Role {
    std::string name;
    FileKind kind = FileKind::Outside;
  };

  const Role &roleOf(NodeId file);

  const SourceTree &tree;
  const ScanOptions &options;
  std::vector<std::unique_ptr<Role>> classified;
};

} // namespace layerlint
