// Sets of file names, for the sources of baseline entries. Thousands of entries can have the same
// thousands of sources, so sets share their storage, and operations on large ones are cached.
#pragma once

#include "support/Basics.h"

#include <map>
#include <memory>
#include <tuple>

namespace layerlint {

/// An immutable, sorted set of names that is cheap to copy.
class NameSet {
public:
  NameSet() = default;
  /// Sorts the names and drops repeats.
  explicit NameSet(Strings names);

  ArrayRef<std::string> names() const {
    return shared ? ArrayRef(*shared) : ArrayRef<std::string>();
  }
  size_t size() const { return names().size(); }
  bool empty() const { return size() == 0; }
  bool contains(StringRef name) const;
  /// The same for all copies of a set, so it can be a cache key while one of them is alive.
  const void *identity() const { return shared.get(); }

  bool operator==(const NameSet &other) const {
    return identity() == other.identity() || names() == other.names();
  }

private:
  std::shared_ptr<const Strings> shared;
};

/// Computes unions, intersections and differences. Repeating an operation on the same large sets
/// costs a lookup, and gives a result that shares its storage with the first.
class NameSetCache {
public:
  NameSet unite(const NameSet &a, const NameSet &b);
  NameSet intersect(const NameSet &a, const NameSet &b);
  NameSet subtract(const NameSet &a, const NameSet &b);

private:
  enum class Operation : uint8_t { Union, Intersection, Difference };
  /// Holds the operands too, so that their addresses are not reused for other sets.
  struct Result {
    NameSet a, b, value;
  };

  static NameSet compute(Operation operation, const NameSet &a, const NameSet &b);
  NameSet lookUp(Operation operation, const NameSet &a, const NameSet &b);

  std::map<std::tuple<Operation, const void *, const void *>, Result> results;
};

} // namespace layerlint
