#pragma once

#include "graph/IncludeGraph.h"

#include <map>

namespace layerlint {

/// Changes a finished graph. Its files keep their ids, and the result is what a `GraphBuilder`
/// would have made of the new lines.
class GraphEditor {
public:
  /// Other graphs that share its data stay as they are.
  explicit GraphEditor(IncludeGraph &edited);

  const IncludeGraph &graph() const { return edited; }

  /// Gives the `files` of `part` the lines, waivers and layout that they have there. `fileIds` has
  /// the graph's id for each file of `part`, whose edges must have been added with shared texts.
  /// Returns the id that each of those has now. Call it once, and then `replaceGroups`.
  std::vector<EdgeId> replaceLines(const IncludeGraph &part, ArrayRef<FileId> files,
                                   ArrayRef<FileId> fileIds);

  using Groups = std::map<uint32_t, SmallVector<EdgeId, 16>>;
  /// Leaves `count` edge groups: the `changed` ones, and of the first `keptCount` old ones all
  /// others, without the edges that were replaced. Call `setCommands` after it.
  void replaceGroups(const Groups &changed, uint32_t keptCount, uint32_t count);
  uint32_t addGroup(ArrayRef<EdgeId> edges) { return data.addGroup(edges); }
  /// Says for each unit which groups it takes.
  void setCommands(std::vector<SharedIds> groupsOfUnits);

  void setEvidence(EdgeId id, Evidence evidence) {
    data.allEdges[id].evidence = data.hops[id].evidence = evidence;
  }

private:
  /// The edges of one file, before and after.
  struct Replacement {
    EdgeId oldStart, oldEnd, newStart;
    std::vector<Edge> edges;

    EdgeId newEnd() const { return newStart + edges.size(); }
  };

  static GraphData &unshared(IncludeGraph &graph);
  template <typename Item>
  void makeRoom(std::vector<Item> &items) const;
  EdgeId newIdOf(EdgeId old) const;

  IncludeGraph &edited;
  GraphData &data;
  /// In the order of the files.
  std::vector<Replacement> replacements;
};

} // namespace layerlint
