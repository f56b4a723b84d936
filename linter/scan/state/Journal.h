#pragma once

#include "scan/state/ScanUnit.h"

namespace layerlint {

/// The results that edits have replaced since the state was stored. The cache keeps them apart, as
/// storing the state of a large project takes much longer than a commit hook may.
struct Journal {
  /// By `ScannedUnit::key`.
  llvm::DenseMap<uint64_t, UnitResult> results{0};
  /// The files that had been edited when the results were made. These have no outline.
  llvm::DenseMap<NodeId, FileSummary> editedFiles{0};
  /// How many resolved includes and lists the stored state has. The journal has the later ones.
  uint32_t storedIncludes = 0, storedLists = 0;
  /// What those lists point into.
  std::shared_ptr<const std::string> bytes;

  void clear() {
    results.clear();
    editedFiles.clear();
  }
};

} // namespace layerlint
