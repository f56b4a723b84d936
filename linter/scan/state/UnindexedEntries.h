#pragma once

#include "support/Basics.h"

#include <cassert>
#include <utility>

namespace layerlint {

/// The entries that a table has read from the cache and not yet put in its hash index, grouped by
/// file. A run after a small edit then indexes only those of the files that it enters.
class UnindexedEntries {
public:
  /// Entries must be added in the order of their ids.
  void add(uint32_t file, uint32_t id) {
    assert(id >= previousOfEntry.size());
    if (file >= lastOfFile.size())
      lastOfFile.resize(size_t{file} * 2 + 1, NoId);
    previousOfEntry.resize(id, NoId);
    previousOfEntry.push_back(std::exchange(lastOfFile[file], id));
  }

  /// Calls `index` with each of the file's entries, and forgets them.
  template <typename Index>
  void take(uint32_t file, Index index) {
    if (file < lastOfFile.size())
      for (uint32_t id = std::exchange(lastOfFile[file], NoId); id != NoId;
           id = previousOfEntry[id])
        index(id);
  }

private:
  std::vector<uint32_t> lastOfFile, previousOfEntry;
};

} // namespace layerlint
