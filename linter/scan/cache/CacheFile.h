// Stores a scan's state in one file.
//
// The file is replaced by a rename, so concurrent runs and killed runs never leave half of one. It
// has a checksum, so a damaged one is ignored. It holds what was true when it was written, and
// Revalidation.h finds out how much of that still is.
#pragma once

#include "commands/BuildInputs.h"
#include "scan/state/ScanState.h"

namespace layerlint {

class CacheFile {
public:
  CacheFile(const Workspace &workspace, const BuildInputs &inputs, const ScanOptions &options);

  /// Fills a newly created state. After an error, the state must be discarded.
  Error load(ScanState &state) const;
  Error save(const ScanState &state) const;

private:
  uint64_t identity() const;

  std::string root;
  std::string folder;
  std::string path;
};

} // namespace layerlint
