// Gets the results of units: from the cache where it has them, else from an engine, on all cores.
#pragma once

#include "scan/state/ScanState.h"

namespace layerlint {

class UnitRunner {
public:
  UnitRunner(ScanState &state, const ScanOptions &options, ScanStatistics &statistics);
  ~UnitRunner();

  /// Appends the units, with their results, to `state.units`. `what` names them for progress.
  void run(std::vector<ScanUnit> units, StringRef what);

private:
  struct Shared;
  class Worker;

  void scanAll(std::vector<ScannedUnit *> pending, StringRef what);

  ScanState &state;
  const ScanOptions &options;
  ScanStatistics &statistics;
  /// Made when the first unit has to be scanned.
  std::unique_ptr<Shared> shared;
  std::vector<std::unique_ptr<Worker>> workers;
};

} // namespace layerlint
