// Tells which compile commands take an edge. A route is real only if one command takes all of it,
// or all of each part between C++20 imports, since an imported file has a command of its own.
#pragma once

#include "graph/Components.h"
#include "graph/RouteSearch.h"

#include <llvm/ADT/DenseMap.h>

namespace layerlint {

/// An index into `IncludeGraph::commands`, where the commands with better evidence come first.
using CommandId = uint32_t;

/// A large project's commands list tens of millions of edge groups, and most runs ask about a few
/// routes only. So this looks at single commands until that has cost as much as a full index from
/// groups to commands would, and only then builds one.
class CommandIndex {
public:
  explicit CommandIndex(const IncludeGraph &graph);

  /// The edge groups that have the edge. Edges with the same groups have the same commands.
  ArrayRef<uint32_t> groupsOf(EdgeId edge);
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
  bool isIndexed();
  void choose(CommandId command);
  Evidence bestCommandFor(EdgeId edge);
  std::vector<CommandId> scanCommandsFor(EdgeId edge);
  bool takesAll(CommandId command, ArrayRef<EdgeId> route);
  bool isTakenNearby(ArrayRef<EdgeId> route, Evidence evidence);
  bool isImport(EdgeId edge) const { return graph.hop(edge).kind == EdgeKind::Import; }
  Evidence evidenceInOneCommand(ArrayRef<EdgeId> route);

  const IncludeGraph &graph;
  std::optional<Adjacency> groupsOfEdge, unitsOfSource, commandsOfGroup;
  std::optional<bool> hasGuesses;
  /// How many groups all commands list together, and how many were looked at without the index.
  size_t indexSize = 0, work = 0;
  llvm::DenseMap<ArrayRef<uint32_t>, std::vector<CommandId>> commandsOfGroups;
  llvm::DenseMap<EdgeId, ArrayRef<CommandId>> commandsOfEdge;
  /// The command that is being asked about edge after edge, and its groups.
  CommandId chosen = NoId;
  SparseSet chosenGroups;
  RouteSearch search, includers;
  SparseSet confirmed;
};

} // namespace layerlint
