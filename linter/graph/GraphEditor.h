#pragma once

#include "graph/IncludeGraph.h"

#include <map>

namespace layerlint {

/// Replaces the lines of some files in a finished graph. The files keep their ids, and the result
/// is what a `GraphBuilder` would have made of the new lines.
class GraphEditor {
public:
  /// Takes the graph's data over, or copies it if another graph shares it.
  explicit GraphEditor(IncludeGraph old);

  /// Gives the `files` of `part` the lines, waivers and layout that they have there. Their old
  /// edges leave all groups. The graph must have each file of `part`, whose edges must have been
  /// added with shared texts. Returns the id that each of those has now.
  std::vector<EdgeId> replaceLines(const IncludeGraph &part, ArrayRef<FileId> files);
  /// The first id of an implicit edge.
  EdgeId explicitEdgeCount() const { return graph.explicitCount; }

  using Groups = std::map<uint32_t, SmallVector<EdgeId, 16>>;
  /// `groups` are the edge groups that are new or have changed, and `groupsOfUnits` says for each
  /// unit which groups it takes.
  IncludeGraph finish(const Groups &groups, std::vector<SharedIds> groupsOfUnits);

private:
  /// The edges of one file, before and after.
  struct Replacement {
    EdgeId oldStart, oldEnd, newStart;
    std::vector<Edge> edges;

    EdgeId newEnd() const { return newStart + edges.size(); }
  };

  FileId idOf(const File &file) const;
  template <typename Item>
  void makeRoom(std::vector<Item> &items) const;
  EdgeId newIdOf(EdgeId old) const;
  void replaceGroups(const Groups &groups);

  GraphData graph;
  /// In the order of the files.
  std::vector<Replacement> replacements;
};

} // namespace layerlint
