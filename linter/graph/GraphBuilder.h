#pragma once

#include "graph/IncludeGraph.h"

#include <llvm/ADT/StringMap.h>

namespace layerlint {

/// Takes files and edges in any order. The ids that it returns hold only until `finish`.
class GraphBuilder {
public:
  /// Files of one name are one file; the first is kept.
  FileId addFile(File file);
  /// `sys//./stat.h` is the leaf `<sys/stat.h>`, so that a spelling dodges no rule.
  FileId addLeaf(StringRef spelling);

  /// Edges of one file, line and target are one edge, with the best evidence.
  EdgeId addEdge(Edge edge);

  /// Adds the edges that one command takes, without saying which command that is.
  void addCommand(Evidence evidence, std::vector<EdgeId> edges);
  /// `addCommand` for a command whose identity is known. Sets the unit's `edgeSet`.
  void addUnit(TranslationUnit unit, std::vector<EdgeId> edges);

  IncludeGraph finish();

private:
  void sortFiles();
  /// Returns the new id of each edge.
  std::vector<EdgeId> sortEdges();
  void mergeCommands(ArrayRef<EdgeId> newEdgeIds);
  void index();

  IncludeGraph graph;
  llvm::StringMap<FileId> ids;
};

} // namespace layerlint
