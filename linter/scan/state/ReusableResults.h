#pragma once

#include "scan/state/ScanUnit.h"

#include <deque>

namespace layerlint {

/// A unit together with its result.
struct ScannedUnit {
  ScanUnit unit;
  /// Identifies the unit from one scan to the next.
  uint64_t key = 0;
  UnitResult result;
};

/// The results of the last scan, in its order. The next scan usually has the same units in the same
/// order, and then finds them without a hash table.
class ReusableResults {
public:
  /// A unit's path and options are valid only as long as `ScanState::lastGraph` is.
  explicit ReusableResults(std::deque<ScannedUnit> units = {})
      : units(std::move(units)), isDropped(this->units.size()) {}

  size_t size() const { return units.size(); }
  const ScannedUnit &operator[](size_t index) const { return units[index]; }
  /// Threads may drop different results at once.
  void drop(size_t index) { isDropped[index] = 1; }

  std::vector<size_t> dropped() const {
    std::vector<size_t> found;
    llvm::copy_if(llvm::seq(size()), std::back_inserter(found),
                  [&](size_t index) { return isDropped[index] != 0; });
    return found;
  }
  /// All units, the dropped ones too.
  std::deque<ScannedUnit> take() && { return std::move(units); }

  /// Null if there is none, or if it was dropped.
  const UnitResult *find(uint64_t key) {
    if (next == units.size() || units[next].key != key) {
      if (indices.empty())
        for (const auto [index, scanned] : llvm::enumerate(units))
          indices.try_emplace(scanned.key, index);
      const auto known = indices.find(key);
      if (known == indices.end())
        return nullptr;
      next = known->second;
    }
    const size_t index = next++;
    return isDropped[index] != 0 ? nullptr : &units[index].result;
  }

private:
  std::deque<ScannedUnit> units;
  std::vector<uint8_t> isDropped;
  size_t next = 0;
  llvm::DenseMap<uint64_t, size_t> indices;
};

} // namespace layerlint
