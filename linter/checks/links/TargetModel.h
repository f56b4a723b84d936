#pragma once

#include "checks/links/FileOwners.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <memory>

namespace layerlint {

/// CMake's targets, matched up with one include graph. The `links` rule and `@target/NAME` use it.
struct TargetModel {
  explicit TargetModel(CMakeTargets read) : targets(std::move(read)), links(targets) {}
  TargetModel(const TargetModel &) = delete;
  TargetModel &operator=(const TargetModel &) = delete;

  /// Fails if a compile command is for a target that `targets` lacks, since they are out of date.
  static Expected<std::unique_ptr<TargetModel>> build(CMakeTargets targets,
                                                      const IncludeGraph &graph);

  /// Visits each file with the name of each target that owns it. The files of an object library are
  /// also visited with the names of its hosts, and only with those if `hidesObjectLibraries` is
  /// set.
  void forEachOwnerName(bool hidesObjectLibraries,
                        llvm::function_ref<void(FileId, StringRef name)> visit) const;

  const CMakeTargets targets;
  const TargetGraph links;
  UnitTargets unitTargets;
  /// By `FileId`.
  std::vector<Ownership> ownership;
};

} // namespace layerlint
