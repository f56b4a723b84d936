// Stores a scan's state in one file.
//
// The file is replaced by a rename, so concurrent runs and a killed run leave a whole one, and it
// has a checksum, so a damaged one is ignored. It holds what was true when it was written;
// Revalidation.h finds out how much still is.
#pragma once

#include "commands/BuildInputs.h"
#include "scan/state/ScanState.h"

namespace layerlint {

class CacheFile {
public:
  CacheFile(const Workspace &workspace, const BuildInputs &inputs, const ScanOptions &options);

  /// Fills a new state. After an error, the state is in no condition to be used.
  Error load(ScanState &state) const;
  Error save(const ScanState &state) const;

private:
  uint64_t identity() const;

  std::string root;
  std::string folder;
  std::string path;
};

} // namespace layerlint
