#pragma once

#include "scan/state/ScanUnit.h"

#include <llvm/ADT/DenseMap.h>

template <>
struct llvm::DenseMapInfo<layerlint::ResolvedInclude> {
  using ResolvedInclude = layerlint::ResolvedInclude;

  static ResolvedInclude getEmptyKey() { return {layerlint::NoId, 0, 0, 0, 0}; }
  static ResolvedInclude getTombstoneKey() { return {layerlint::NoId, 1, 0, 0, 0}; }
  static bool isEqual(const ResolvedInclude &a, const ResolvedInclude &b) { return a == b; }
  static unsigned getHashValue(const ResolvedInclude &key) {
    const uint64_t line = uint64_t{key.file} << 32 | key.position << 1 | key.isTaken;
    const uint64_t target = uint64_t{key.target} << 32 | key.header;
    return unsigned((line * 0x9E3779B97F4A7C15 + target * 0xC2B2AE3D27D4EB4F) >> 32);
  }
};

namespace layerlint {

/// Gives each distinct `ResolvedInclude` an id, since hundreds of commands share each one. Safe to
/// share between threads.
class ResolvedIncludeTable {
public:
  ResolvedIncludeId intern(const ResolvedInclude &resolved) {
    const std::scoped_lock lock(mutex);
    unindexed.take(resolved.file, [&](ResolvedIncludeId id) { ids.try_emplace(all[id], id); });
    auto [entry, added] = ids.try_emplace(resolved, all.size());
    if (added)
      all[all.append()] = resolved;
    return entry->second;
  }

  /// Appends an entry that was read from the cache.
  void restore(const ResolvedInclude &resolved) {
    unindexed.add(resolved.file, all.size());
    all[all.append()] = resolved;
  }

  const ResolvedInclude &operator[](ResolvedIncludeId id) const { return all[id]; }
  uint32_t size() const { return all.size(); }

private:
  std::mutex mutex;
  llvm::DenseMap<ResolvedInclude, ResolvedIncludeId> ids;
  UnindexedEntries unindexed;
  StableVector<ResolvedInclude> all;
};

} // namespace layerlint
