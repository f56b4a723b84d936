// Which compile commands take an edge. A route exists only if one command takes all of it.
#pragma once

#include "checks/routes/RouteSearch.h"

namespace layerlint {

/// An index into `IncludeGraph::commands`, where better evidence comes first.
using CommandId = uint32_t;

/// Built on first use, since rules on direct includes never need it.
class CommandIndex {
public:
  explicit CommandIndex(const IncludeGraph &graph)
      : graph(graph), search(graph, RouteSearch::Direction::Forward) {}

  /// Sorted.
  ArrayRef<CommandId> takersOf(EdgeId edge);
  bool takes(CommandId command, EdgeId edge);
  /// The commands that take one of the file's edges for which `counts` holds. Sorted.
  std::vector<CommandId> takersOutOf(FileId file, EdgeTest counts);

  /// The best evidence of a command that takes the whole route.
  Evidence evidenceOf(const Route &route);

  /// The files that `file` reaches by routes that are not inactive, itself included.
  std::vector<FileId> reachedFrom(FileId file, EdgeTest mayTake);

private:
  void build();

  const IncludeGraph &graph;
  std::vector<uint32_t> first;
  std::vector<CommandId> takers;
  RouteSearch search;
  SparseSet confirmed;
};

} // namespace layerlint
