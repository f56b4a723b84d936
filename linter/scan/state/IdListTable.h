#pragma once

#include "scan/state/UnindexedEntries.h"
#include "support/StableVector.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/Support/Allocator.h>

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
    const ListId id = append(list);
    ids.try_emplace(lists[id], id);
    return id;
  }

  /// Appends a list that was read from the cache. For one thread.
  void restore(ArrayRef<uint32_t> list) { unindexed.add(list.front(), append(list)); }

  ArrayRef<uint32_t> operator[](ListId id) const { return lists[id]; }
  uint32_t size() const { return lists.size(); }

private:
  ListId append(ArrayRef<uint32_t> list) {
    const ListId id = lists.append();
    lists[id] = list.copy(arena);
    return id;
  }

  std::mutex mutex;
  llvm::BumpPtrAllocator arena;
  llvm::DenseMap<ArrayRef<uint32_t>, ListId> ids;
  UnindexedEntries unindexed;
  StableVector<ArrayRef<uint32_t>> lists;
};

} // namespace layerlint
