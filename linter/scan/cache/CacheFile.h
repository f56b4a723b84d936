// Stores a scan's state in one cache file. The file holds what was true when it was written, and
// Revalidation.h finds out how much of that still is.
#pragma once

#include "commands/BuildInputs.h"
#include "scan/state/ScanState.h"
#include "workspace/CacheSlot.h"

namespace layerlint {

class CacheFile {
public:
  CacheFile(const Workspace &workspace, const BuildInputs &inputs, const ScanOptions &options);

  /// Fills a newly created state. After an error, the state must be discarded.
  Error load(ScanState &state) const;
  Error save(const ScanState &state) const;

private:
  CacheSlot slot;
  unsigned jobs;
};

} // namespace layerlint
