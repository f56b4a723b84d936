#pragma once

#include "graph/IncludeGraph.h"

#include <llvm/ADT/StringMap.h>

namespace layerlint {

/// Builds an `IncludeGraph` from files and edges given in any order. `finish` renumbers them, so
/// the ids that the builder returns are not those of the graph.
class GraphBuilder {
public:
  /// Returns the id of the earlier file if one with this name was already added.
  FileId addFile(File file);
  /// Adds a header that is outside the project or not found. Its name is normalised, so that
  /// `sys//./stat.h` cannot get round a rule on `<sys/stat.h>`.
  FileId addLeaf(StringRef spelling);

  /// Edges with the same file, line and target are merged into the one with the strongest evidence.
  /// The edge's texts are copied.
  EdgeId addEdge(Edge edge);
  /// `addEdge` for an edge whose texts lie in what `keepAlive` was given.
  EdgeId addEdgeWithSharedTexts(const Edge &edge);
  void keepAlive(std::shared_ptr<const void> owner);

  /// A file or an edge that has been added, for corrections before `finish`.
  File &file(FileId id) { return graph.allFiles[id]; }
  Edge &edge(EdgeId id) { return graph.allEdges[id]; }

  /// Adds the edges that one command takes, without saying which command that is.
  void addCommand(Evidence evidence, ArrayRef<EdgeId> edges);

  /// Adds edges that many units may take together, and returns the group's id. Ids count from 0.
  uint32_t addEdgeGroup(ArrayRef<EdgeId> edges);
  /// Adds a command whose identity is known, with the groups of edges that it takes. Sets the
  /// unit's `edgeSet`.
  void addUnit(TranslationUnit unit, SharedIds edgeGroups);

  /// Avoids reallocations, which would double the peak memory of a large graph.
  void reserve(size_t files, size_t edges);

  IncludeGraph finish();
  /// After `finish`: the id that a file or an edge has in the graph.
  FileId finalFileId(FileId id) const { return newFileIds[id]; }
  EdgeId finalId(EdgeId id) const {
    return id < firstMovedEdge ? id : movedEdges[id - firstMovedEdge];
  }

private:
  void sortFiles();
  void sortEdges();

  GraphData graph;
  std::vector<FileId> newFileIds;
  EdgeId firstMovedEdge = 0;
  std::vector<EdgeId> movedEdges;
  /// The files from the first that was added out of order. Those before it are found by bisection.
  llvm::StringMap<FileId, llvm::BumpPtrAllocator> unsortedFiles;
};

} // namespace layerlint
