// Tells which compile commands take an edge. A route is real only if one command takes all of it,
// or all of each part between C++20 imports, since an imported file has a command of its own.
#pragma once

#include "checks/routes/RouteSearch.h"

namespace layerlint {

/// An index into `IncludeGraph::commands`, where the commands with better evidence come first.
using CommandId = uint32_t;

/// Maps each edge to the commands that take it. The map is built on first use, since rules about
/// direct includes never need it.
class CommandIndex {
public:
  explicit CommandIndex(const IncludeGraph &graph)
      : graph(graph), search(graph, RouteSearch::Direction::Forward) {}

  /// The commands that take the edge, in ascending order.
  ArrayRef<CommandId> commandsTaking(EdgeId edge);
  bool takes(CommandId command, EdgeId edge);
  /// The commands that take one of the file's edges for which `counts` holds, in ascending order.
  std::vector<CommandId> commandsLeaving(FileId file, EdgeTest counts);

  /// The best evidence of any command that takes the whole route, or `Inactive` if none does.
  Evidence evidenceOf(const Route &route);

  /// The files that `file` reaches within single commands, starting with `file` itself.
  std::vector<FileId> reachedFrom(FileId file, EdgeTest mayTake);

private:
  void build();
  bool isImport(EdgeId edge) const { return graph.edge(edge).kind == EdgeKind::Import; }
  Evidence evidenceInOneCommand(ArrayRef<EdgeId> route);

  const IncludeGraph &graph;
  /// The commands of edge `e` are `commandIds[first[e]]` up to `commandIds[first[e + 1]]`.
  std::vector<uint32_t> first;
  std::vector<CommandId> commandIds;
  RouteSearch search;
  SparseSet confirmed;
};

} // namespace layerlint
