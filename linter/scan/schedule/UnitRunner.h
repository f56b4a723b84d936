// Gets the result of each unit: from the cache if it is there, and otherwise by running an engine,
// on several threads.
#pragma once

#include "scan/state/ScanState.h"

namespace layerlint {

class UnitRunner {
public:
  UnitRunner(ScanState &state, const ScanOptions &options, ScanStatistics &statistics);
  ~UnitRunner();

  /// Appends the units, with their results, to `state.units`. `what` is their name in progress
  /// reports.
  void run(ArrayRef<ScanUnit> units, StringRef what);

private:
  class Worker;

  void scanAll(std::vector<ScannedUnit *> pending, StringRef what);

  ScanState &state;
  const ScanOptions &options;
  ScanStatistics &statistics;
  std::vector<std::unique_ptr<Worker>> workers;
};

} // namespace layerlint
