// Breadth-first search over the include graph.
#pragma once

#include "graph/IncludeGraph.h"
#include "support/SparseSet.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace layerlint {

using EdgeTest = llvm::function_ref<bool(EdgeId)>;

/// A route's lines under an `#if` are counted up to this number. From two on, their conditions may
/// exclude each other.
inline constexpr unsigned ManyConditions = 2;

/// Finds the files that some start files reach (or are reached from), with shortest routes. For
/// each file it keeps one route with no conditional line, one with a single one, and one with more.
/// A run costs only as much as it visits, so reuse one object for many runs.
class RouteSearch {
public:
  enum class Direction : uint8_t { Forward, Backward };

  RouteSearch(const IncludeGraph &graph, Direction direction)
      : graph(graph), isForward(direction == Direction::Forward) {}

  /// Forgets the last run, and searches along the edges for which `mayTake` holds.
  void run(ArrayRef<FileId> starts, EdgeTest mayTake);

  bool reached(FileId file) const { return seen.contains(file); }
  /// The files that the last run reached, nearest first. The start files are among them.
  ArrayRef<FileId> files() const { return order; }

  /// A shortest route between a start and `file`, in the direction of its includes.
  std::optional<Route> route(FileId file, unsigned maxConditions = ManyConditions) const;

  /// How many edges all runs together have looked at.
  size_t work() const { return steps; }

private:
  struct Visit {
    FileId file;
    EdgeId edge;
    uint32_t parent;
    unsigned conditions;
    /// The previous visit of the same file, whose route is shorter but has more conditions.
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

/// Concatenates two routes, or returns nothing if either is missing.
inline std::optional<Route> joined(std::optional<Route> head, const std::optional<Route> &tail) {
  if (!head || !tail)
    return std::nullopt;
  head->append(*tail);
  return head;
}

} // namespace layerlint
