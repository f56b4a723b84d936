#pragma once

#include "support/Basics.h"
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
    const std::scoped_lock lock(mutex);
    // Lists from the cache are indexed only now, since a run that preprocesses nothing never needs
    // the index.
    ids.reserve(ids.empty() ? lists.size() : 0);
    for (ListId id = ids.size(); id < lists.size(); ++id)
      ids.try_emplace(lists[id], id);
    if (const auto known = ids.find(list); known != ids.end())
      return known->second;
    return append(list);
  }

  /// Adds a list that the table does not have yet, such as one from the cache. For one thread.
  ListId append(ArrayRef<uint32_t> list) {
    const ListId id = lists.append();
    lists[id] = list.copy(arena);
    return id;
  }

  ArrayRef<uint32_t> operator[](ListId id) const { return lists[id]; }
  uint32_t size() const { return lists.size(); }

private:
  std::mutex mutex;
  llvm::BumpPtrAllocator arena;
  llvm::DenseMap<ArrayRef<uint32_t>, ListId> ids;
  StableVector<ArrayRef<uint32_t>> lists;
};

} // namespace layerlint
