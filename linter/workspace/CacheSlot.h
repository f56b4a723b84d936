// The files of the cache. docs/performance.md says what each is keyed on.
//
// A file is put in place by a rename, so concurrent runs and killed runs never leave half of one.
// It has a checksum, so a damaged one is ignored. Only the binary that wrote it reads it.
#pragma once

#include "support/Basics.h"

#include <llvm/Support/MemoryBuffer.h>

namespace layerlint {

/// The content of a cache file.
struct CachedBytes {
  std::unique_ptr<llvm::MemoryBuffer> file;
  StringRef bytes;
};

/// One file in the cache folder.
class CacheSlot {
public:
  /// `kind` starts the file's name. Runs with another `variant` get another file, so that they do
  /// not evict each other's results.
  CacheSlot(std::string folder, StringRef kind, StringRef variant, bool mayMap);

  /// The error says why there is nothing to use.
  Expected<CachedBytes> load(unsigned jobs) const;
  /// Makes the folder if it is missing.
  Error save(std::string bytes, unsigned jobs) const;

private:
  uint64_t identity() const;

  std::string folder, path;
  bool mayMap;
};

} // namespace layerlint
