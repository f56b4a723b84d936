// Gets the result of each unit: from the cache if it is there, and otherwise by running an engine,
// on several threads.
#pragma once

#include "scan/state/ScanState.h"

namespace layerlint {

class UnitRunner {
public:
  UnitRunner(ScanState &state, const ScanOptions &options);
  ~UnitRunner();

  /// Appends the units, with their results, to `state.units`. `what` is their name in progress
  /// reports.
  void run(ArrayRef<ScanUnit> units, StringRef what);
  /// Gives these units of `state.units` new results, and leaves the totals to the caller.
  void preprocess(ArrayRef<ScannedUnit *> units, StringRef what);
  /// Frees the memory of the engines, once all units have run.
  void releaseWorkers();
  size_t countPreprocessed() const { return preprocessed; }

private:
  class Worker;

  void scanAll(std::vector<ScannedUnit *> pending, StringRef what);

  ScanState &state;
  const ScanOptions &options;
  size_t preprocessed = 0;
  std::vector<std::unique_ptr<Worker>> workers;
};

} // namespace layerlint
