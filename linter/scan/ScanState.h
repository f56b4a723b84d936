#pragma once

#include "scan/InclusionTable.h"
#include "scan/Scan.h"

#include <deque>

namespace layerlint {

struct ScannedUnit {
  Unit unit;
  /// Identifies the unit in the cache.
  uint64_t key = 0;
  UnitResult result;
};

/// What a scan builds up, and what the cache carries from one run to the next.
struct ScanState {
  explicit ScanState(const Workspace &workspace) : tree(workspace) {}

  SourceTree tree;
  InclusionTable inclusions;
  std::deque<ScannedUnit> units;

  /// Results from the cache that still hold, by `ScannedUnit::key`.
  llvm::DenseMap<uint64_t, UnitResult> reusable;
  /// For each unbuilt file, the nearest built one, as an index into a list with this hash.
  uint64_t builtFilesHash = 0;
  llvm::DenseMap<NodeId, uint32_t> nearestBuilt;
  /// The cache on disk lacks something that this run learnt.
  bool isWorthSaving = false;
};

/// Says what each file of the tree is to the project. For one thread.
class FileRoles {
public:
  FileRoles(const SourceTree &tree, const ScanOptions &options) : tree(tree), options(options) {}

  FileKind kindOf(NodeId file) { return roleOf(file).kind; }
  /// The project name, or else the absolute path.
  const std::string &nameOf(NodeId file) { return roleOf(file).name; }
  bool isInBuildFolder(NodeId file) { return StringRef(nameOf(file)).starts_with(BuildPrefix); }

private:
  struct Role {
    std::string name;
    FileKind kind = FileKind::Outside;
  };

  const Role &roleOf(NodeId file) {
    if (file >= roles.size())
      roles.resize(tree.size());
    Role &role = roles[file];
    if (!role.name.empty())
      return role;
    const std::optional<std::string> name = tree.workspace().nameOf(tree[file].path);
    role.name = name.value_or(tree[file].path);
    if (name)
      role.kind = StringRef(*name).starts_with(BuildPrefix) || options.isExcluded(*name)
                      ? FileKind::Excluded
                      : FileKind::Project;
    return role;
  }

  const SourceTree &tree;
  const ScanOptions &options;
  std::deque<Role> roles;
};

} // namespace layerlint
