#pragma once

#include "scan/state/UnindexedEntries.h"
#include "support/StableVector.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/DenseMap.h>

#include <mutex>

namespace layerlint {

/// The index of a list in an `IdListTable`.
using ListId = uint32_t;

/// Stores each distinct list of ids once, so that units share the parts of their results that are
/// equal. Safe to share between threads.
class IdListTable {
public:
  static constexpr ListId EmptyList = 0;

  IdListTable() { lists.append(); }

  ListId intern(ArrayRef<uint32_t> list) {
    if (list.empty())
      return EmptyList;
    const std::scoped_lock lock(mutex);
    unindexed.take(list.front(), [&](ListId id) { ids.try_emplace(lists[id], id); });
    if (const auto known = ids.find(list); known != ids.end())
      return known->second;
    const ListId id = lists.append();
    lists[id] = owned.emplace_back(list.vec());
    ++addedSinceRelease;
    ids.try_emplace(lists[id], id);
    return id;
  }

  /// Appends a list that lies in the cache file. For one thread, before any `intern`.
  void restore(ArrayRef<uint32_t> list) {
    const ListId id = lists.append();
    lists[id] = list;
    if (!list.empty())
      unindexed.add(list.front(), id);
  }

  size_t countAddedSinceRelease() const { return addedSinceRelease; }
  /// Empties the interned lists that are not in `isUsed`. Their ids are not given out again.
  void releaseUnused(const llvm::BitVector &isUsed) {
    addedSinceRelease = 0;
    for (auto [index, list] : llvm::enumerate(owned)) {
      if (const ListId id = size() - owned.size() + index; !isUsed.test(id) && !list.empty()) {
        ids.erase(std::exchange(lists[id], {}));
        list = std::vector<uint32_t>();
      }
    }
  }

  ArrayRef<uint32_t> operator[](ListId id) const { return lists[id]; }
  uint32_t size() const { return lists.size(); }

private:
  std::mutex mutex;
  /// The last lists of the table, which were not restored.
  std::vector<std::vector<uint32_t>> owned;
  size_t addedSinceRelease = 0;
  llvm::DenseMap<ArrayRef<uint32_t>, ListId> ids;
  UnindexedEntries unindexed;
  StableVector<ArrayRef<uint32_t>> lists;
};

} // namespace layerlint
