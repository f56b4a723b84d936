// Finds the file that declares an imported C++20 module.
//
// A compiler finds a module through the build system's map of built modules, which does not exist
// before the build. So layerlint goes by the `export module` lines of the project's sources, built
// or not. No unit's result depends on the answer, so the cache does not either.
#pragma once

#include "scan/state/ScanState.h"

#include <llvm/ADT/StringMap.h>

namespace layerlint {

/// The index is built on first use, so a project without modules pays nothing. Use it only after
/// the compile commands have run, and from one thread.
class ModuleIndex {
public:
  /// `listed` are the project's files, excluded ones too.
  ModuleIndex(ScanState &state, const std::vector<NodeId> &listed) : state(state), listed(listed) {}

  /// The files that an import of a module may mean. If several declare its name, as with one for
  /// each platform or example, those are the ones that share the most folders with the importer.
  SmallVector<NodeId, 1> filesDeclaring(const ResolvedInclude &imported);

  /// Whether a run should mention this import if no file declares its module. It should not for the
  /// standard library, or in a project without modules, where the line may not even be an import.
  bool isWorthMentioning(const ResolvedInclude &imported);

private:
  /// The module's name, or nothing if the line cannot import a module of the project.
  StringRef nameOf(const ResolvedInclude &imported) const;
  const llvm::StringMap<SmallVector<NodeId, 1>> &index();

  ScanState &state;
  const std::vector<NodeId> &listed;
  std::optional<llvm::StringMap<SmallVector<NodeId, 1>>> filesByModule;
};

} // namespace layerlint
