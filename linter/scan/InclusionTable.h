#pragma once

#include "scan/Unit.h"

#include <llvm/ADT/DenseMap.h>

template <>
struct llvm::DenseMapInfo<layerlint::Inclusion> {
  using Inclusion = layerlint::Inclusion;

  static Inclusion getEmptyKey() { return {layerlint::NoId, 0, 0, 0, 0}; }
  static Inclusion getTombstoneKey() { return {layerlint::NoId, 1, 0, 0, 0}; }
  static bool isEqual(const Inclusion &a, const Inclusion &b) { return a == b; }
  static unsigned getHashValue(const Inclusion &key) {
    const uint64_t line = uint64_t{key.file} << 32 | key.position << 1 | key.isTaken;
    const uint64_t target = uint64_t{key.target} << 32 | key.header;
    return unsigned((line * 0x9E3779B97F4A7C15 + target * 0xC2B2AE3D27D4EB4F) >> 32);
  }
};

namespace layerlint {

/// Numbers inclusions, since hundreds of commands share each one. Safe to share between threads.
class InclusionTable {
public:
  InclusionId intern(const Inclusion &inclusion) {
    const std::scoped_lock lock(mutex);
    // Built on first use: a run that rescans nothing never needs it.
    for (InclusionId id = ids.size(); id < all.size(); ++id)
      ids.try_emplace(all[id], id);
    auto [entry, added] = ids.try_emplace(inclusion, all.size());
    if (added)
      all[all.append()] = inclusion;
    return entry->second;
  }

  /// Appends an inclusion from the cache.
  void restore(const Inclusion &inclusion) { all[all.append()] = inclusion; }

  const Inclusion &operator[](InclusionId id) const { return all[id]; }
  uint32_t size() const { return all.size(); }

private:
  std::mutex mutex;
  llvm::DenseMap<Inclusion, InclusionId> ids;
  StableVector<Inclusion> all;
};

} // namespace layerlint
