// Breadth-first search over the include graph.
#pragma once

#include "graph/Conditions.h"
#include "support/SparseSet.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace layerlint {

using EdgeTest = llvm::function_ref<bool(EdgeId)>;

/// Finds the files that some start files reach (or are reached from), with shortest routes.
/// A run costs only as much as it visits, so reuse one object for many runs.
class RouteSearch {
public:
  enum class Direction : uint8_t { Forward, Backward };

  RouteSearch(const IncludeGraph &graph, Direction direction)
      : graph(graph), isForward(direction == Direction::Forward) {}
  /// A search that follows implicit edges too.
  static RouteSearch ofAllEdges(const IncludeGraph &graph, Direction direction) {
    RouteSearch search(graph, direction);
    search.followsImplicit = true;
    return search;
  }

  /// Forgets the last run, and searches along the edges for which `mayTake` holds. If `conditions`
  /// is given, it follows only routes whose conditions can hold together, and keeps a shortest
  /// route to each file for each such condition.
  void run(ArrayRef<FileId> starts, EdgeTest mayTake, ConditionTable *conditions = nullptr);

  bool reached(FileId file) const { return seen.contains(file); }
  /// The files that the last run reached, nearest first. The start files are among them.
  ArrayRef<FileId> files() const { return order; }

  /// A shortest route between a start and `file`, in the direction of its includes.
  std::optional<Route> route(FileId file) const;
  /// All the routes that the last run kept for `file`, shortest first.
  SmallVector<Route, 1> routes(FileId file) const;

  /// How many edges all runs together have looked at.
  size_t work() const { return steps; }

private:
  struct Visit {
    FileId file;
    /// The edge that led here, and the index of the visit at its other end.
    EdgeId edge;
    uint32_t parent;
    ConditionId condition;
    /// The next visit of the same file, whose route is no shorter but has another condition.
    uint32_t next = NoId;
  };

  void visit(const Visit &arrival, const ConditionTable *conditions);
  Route routeOfVisit(uint32_t index) const;

  const IncludeGraph &graph;
  bool isForward, followsImplicit = false;
  SparseSet seen;
  /// For each file in `seen`, the index of its first visit.
  std::vector<uint32_t> firstVisit;
  std::vector<Visit> visits;
  std::vector<FileId> order;
  size_t steps = 0;
};

/// Replaces `best` if `other` is shorter.
inline void keepShorter(std::optional<Route> &best, std::optional<Route> other) {
  if (other && (!best || other->size() < best->size()))
    best = std::move(other);
}

/// Concatenates two routes, or returns nothing if either is missing.
inline std::optional<Route> joined(std::optional<Route> head, const std::optional<Route> &tail) {
  if (!head || !tail)
    return std::nullopt;
  head->append(*tail);
  return head;
}

} // namespace layerlint
