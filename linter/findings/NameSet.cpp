#include "findings/NameSet.h"

#include <algorithm>
#include <iterator>

namespace layerlint {

NameSet::NameSet(Strings names) {
  if (names.empty())
    return;
  if (!std::ranges::is_sorted(names))
    std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
  shared = std::make_shared<const Strings>(std::move(names));
}

bool NameSet::contains(StringRef name) const {
  return std::ranges::binary_search(names(), std::string_view(name));
}

NameSet NameSetCache::unite(const NameSet &a, const NameSet &b) {
  if (a.empty() || a.identity() == b.identity())
    return b;
  return b.empty() ? a : lookUp(Operation::Union, a, b);
}

NameSet NameSetCache::intersect(const NameSet &a, const NameSet &b) {
  if (a.empty() || a.identity() == b.identity())
    return a;
  return b.empty() ? b : lookUp(Operation::Intersection, a, b);
}

NameSet NameSetCache::subtract(const NameSet &a, const NameSet &b) {
  if (a.empty() || a.identity() == b.identity())
    return {};
  return b.empty() ? a : lookUp(Operation::Difference, a, b);
}

NameSet NameSetCache::compute(Operation operation, const NameSet &a, const NameSet &b) {
  Strings names;
  if (operation == Operation::Union)
    std::ranges::set_union(a.names(), b.names(), std::back_inserter(names));
  else if (operation == Operation::Intersection)
    std::ranges::set_intersection(a.names(), b.names(), std::back_inserter(names));
  else
    std::ranges::set_difference(a.names(), b.names(), std::back_inserter(names));
  // The result is a subset or a superset of `a`, so the same size means the same names.
  return names.size() == a.size() ? a : NameSet(std::move(names));
}

NameSet NameSetCache::lookUp(Operation operation, const NameSet &a, const NameSet &b) {
  constexpr size_t SmallestWorthCaching = 16;
  if (a.size() + b.size() < SmallestWorthCaching)
    return compute(operation, a, b);
  const auto [found, isNew] = results.try_emplace({operation, a.identity(), b.identity()});
  if (isNew)
    found->second = {a, b, compute(operation, a, b)};
  return found->second.value;
}

} // namespace layerlint
