#pragma once

#include "graph/IncludeGraph.h"
#include "support/SparseSet.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace layerlint {

using EdgeTest = llvm::function_ref<bool(EdgeId)>;

/// Conditional lines are counted up to here: from two on, they may exclude each other.
inline constexpr unsigned ManyConditions = 2;

/// A breadth-first search that keeps, for each file, a shortest route with no conditional line,
/// with one, and with many. A run costs only what it visits, so one object serves many.
class RouteSearch {
public:
  enum class Direction : uint8_t { Forward, Backward };

  RouteSearch(const IncludeGraph &graph, Direction direction)
      : graph(graph), isForward(direction == Direction::Forward) {}

  void run(ArrayRef<FileId> starts, EdgeTest mayTake);

  bool reached(FileId file) const { return seen.contains(file); }
  /// Nearest first, so the starts lead.
  ArrayRef<FileId> files() const { return order; }

  /// A shortest route between a start and `file`, in the direction of its includes.
  std::optional<Route> route(FileId file, unsigned mostConditions = ManyConditions) const;

  /// How many edges all runs have looked at.
  size_t work() const { return steps; }

private:
  struct Visit {
    FileId file;
    EdgeId edge;
    uint32_t parent;
    unsigned conditions;
    /// The file's visit before this one: nearer, but with more conditions.
    uint32_t earlier;
  };

  void visit(FileId file, EdgeId edge, uint32_t parent, unsigned conditions);

  const IncludeGraph &graph;
  bool isForward;
  SparseSet seen;
  std::vector<uint32_t> lastVisit;
  std::vector<Visit> visits;
  std::vector<FileId> order;
  size_t steps = 0;
};

/// Replaces `best` if `other` is shorter.
inline void keepShorter(std::optional<Route> &best, std::optional<Route> other) {
  if (other && (!best || other->size() < best->size()))
    best = std::move(other);
}

/// One route after the other, if there are both.
inline std::optional<Route> joined(std::optional<Route> head, const std::optional<Route> &tail) {
  if (!head || !tail)
    return std::nullopt;
  head->append(*tail);
  return head;
}

} // namespace layerlint
