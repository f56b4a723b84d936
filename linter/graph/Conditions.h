// Tells whether the `#if` conditions on a route can all hold in one build.
#pragma once

#include "graph/IncludeGraph.h"

#include <llvm/ADT/StringMap.h>

namespace layerlint {

/// Identifies the set of `#if` tests that a line or a route is under.
using ConditionId = uint32_t;
inline constexpr ConditionId Unconditional = 0;

/// Numbers the conditions of a graph's edges, and compares them by their text. It never evaluates
/// one. So it trusts a route only if one line's condition implies all the others, as it does when
/// they are equal or nested. Any other two conditions may exclude each other.
class ConditionTable {
public:
  explicit ConditionTable(const IncludeGraph &graph) : graph(graph) {}

  ConditionId conditionOf(EdgeId edge);
  /// Whether `stronger` has all the tests of `weaker`.
  bool implies(ConditionId stronger, ConditionId weaker) const;
  /// The one of two conditions that implies the other, or nothing if they may exclude each other.
  std::optional<ConditionId> strongerOf(ConditionId first, ConditionId second) const;
  /// The edge whose condition implies those of the whole route, or nothing if there is none.
  std::optional<EdgeId> strongestEdgeOf(ArrayRef<EdgeId> route);
  bool isFeasible(ArrayRef<EdgeId> route) { return strongestEdgeOf(route).has_value(); }

private:
  const IncludeGraph &graph;
  llvm::StringMap<ConditionId> ids{{"", Unconditional}};
  /// The sorted tests of each condition, indexed by its id.
  std::vector<Strings> tests{Strings()};
};

} // namespace layerlint
