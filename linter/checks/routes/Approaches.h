// The routes that lead to one `#include` line, and the best evidence for each.
//
// The union of all commands is searched first, since that is one search however many commands
// there are. A route found there may be stitched from lines that no single command takes together,
// so it is then confirmed, and only if that fails are commands searched one by one.
#pragma once

#include "checks/routes/CommandIndex.h"
#include "findings/Finding.h"

#include <array>
#include <functional>

namespace layerlint {

/// How a route ends: with one line of the file that holds the finding, and if that line leads into
/// excluded files, with the way through them.
class Ending {
public:
  /// Gives a shortest ending of allowed edges with at most so many conditional lines.
  using Search = std::function<std::optional<Route>(EdgeTest mayTake, unsigned mostConditions)>;

  Ending(const IncludeGraph &graph, EdgeId line);
  Ending(const IncludeGraph &graph, EdgeId line, Search given);

private:
  friend class Approaches;

  EdgeId line;
  Search search;
  /// By the most conditional lines that it may have.
  std::array<std::optional<Route>, ManyConditions + 1> shortest;
  /// With no inactive line.
  std::optional<Route> shortestTaken;
};

class Approaches {
public:
  Approaches(const IncludeGraph &graph, CommandIndex &commands);

  /// Makes `file` the holder, and finds the files that reach it by edges that pass `test`.
  void search(FileId file, std::function<bool(EdgeId)> test);
  /// The holder first.
  ArrayRef<FileId> files() const { return all.files(); }
  bool reachesHolder(FileId file) const { return all.reached(file); }

  /// The shortest route with the best evidence, from one of `files` through the ending.
  Source best(FileId from, const Ending &ending);

  size_t work() const { return all.work() + taken.work() + inCommand.work(); }

private:
  std::optional<Source> bestTaken(FileId from, const Ending &ending);

  const IncludeGraph &graph;
  CommandIndex &commands;
  FileId holder = NoId;
  std::function<bool(EdgeId)> mayTake;
  RouteSearch all, taken, inCommand;
  bool hasSearchedTaken = false;
};

} // namespace layerlint
