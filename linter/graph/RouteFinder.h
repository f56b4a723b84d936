// Finds the best route from each of many files to one `#include` line.
//
// It searches the union of all compile commands first, since that takes one search however many
// commands there are. A route in the union may consist of lines that no single command takes
// together. So each route is then confirmed, and only if that fails are commands searched one by
// one.
#pragma once

#include "graph/CommandIndex.h"

#include <functional>

namespace layerlint {

/// The last part of a route: the line that a finding is on and, if that line leads into excluded
/// files, the way through them to the target. There may be several such ways to choose from.
class RouteSuffix {
public:
  /// Lists suffixes whose edges pass `mayTake`, among them a shortest one. If `conditions` is
  /// given, the list has a shortest one for each condition, as in `RouteSearch::run`.
  using Search = std::function<SmallVector<Route, 1>(EdgeTest mayTake, ConditionTable *conditions)>;

  /// A suffix that is `line` alone.
  RouteSuffix(const IncludeGraph &graph, EdgeId line);
  RouteSuffix(const IncludeGraph &graph, EdgeId line, Search given);

private:
  friend class RouteFinder;

  std::optional<Route> shortestWith(EdgeTest mayTake) const;

  EdgeId line;
  Search search;
  /// The shortest suffix of all, and the shortest without an inactive line.
  std::optional<Route> shortest, shortestTaken;
};

/// Finds routes into one destination file, and the best evidence that each of them has.
class RouteFinder {
public:
  RouteFinder(const IncludeGraph &graph, CommandIndex &commands);

  /// Makes `file` the destination, and finds the files that reach it by edges that pass `test`.
  void searchInto(FileId file, std::function<bool(EdgeId)> test);
  /// The files that reach the destination, nearest first, starting with the destination itself.
  ArrayRef<FileId> files() const { return all.files(); }
  bool hasRouteFrom(FileId file) const { return all.reached(file); }

  /// Of the routes from `from` to the destination and on through `suffix`, returns a shortest one
  /// among those with the best evidence. `from` must be one of `files`.
  Origin bestRoute(FileId from, const RouteSuffix &suffix);

  /// How many edges all searches so far have looked at.
  size_t work() const { return all.work() + taken.work() + inCommand.work() + feasible.work(); }

private:
  std::optional<Origin> bestTakenRoute(FileId from, const RouteSuffix &suffix);
  std::optional<Route> shortestFeasibleRoute(FileId from, const RouteSuffix &suffix);

  const IncludeGraph &graph;
  CommandIndex &commands;
  FileId destination = NoId;
  std::function<bool(EdgeId)> mayTake;
  /// Searches over all edges, over those that some command takes, and over those of one command.
  RouteSearch all, taken, inCommand;
  ConditionTable conditions;
  /// Searches over the routes whose conditions can hold together.
  RouteSearch feasible;
  bool hasSearchedTaken = false, hasSearchedFeasible = false;
};

} // namespace layerlint
