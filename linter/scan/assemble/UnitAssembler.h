// Adds each unit to the graph, with the edges that it takes.
#pragma once

#include "graph/GraphBuilder.h"
#include "scan/state/ScanState.h"

namespace layerlint {

using FileEdge = std::pair<FileId, EdgeId>;

/// The ids that a `GraphBuilder` has given to a scan's files and includes.
struct BuilderIds {
  /// The file for each `NodeId`, or `NoId` if the graph lacks it.
  std::vector<FileId> fileIds;
  /// The edge for each `ResolvedIncludeId`, or `NoId` if it has none.
  std::vector<EdgeId> edgeIds;
  /// The implicit edges, of which one include can have several.
  llvm::DenseMap<ResolvedIncludeId, SmallVector<EdgeId, 1>> implicitEdges{0};
  /// The edges of the lines that are under no `#if` and have one target, each with its file. Sorted
  /// if `hasGuesses` is set, since only then are they needed.
  std::vector<FileEdge> unconditionalEdges;
  /// Whether any edge leads to a guessed header.
  bool hasGuesses = false;
};

/// Adds the compile commands and the inferred commands to `builder`, which has all files and edges
/// already. Returns the options that `TranslationUnit::options` refers to.
std::vector<CompileOptions> assembleUnits(const ScanState &state, const BuilderIds &ids,
                                          GraphBuilder &builder);

} // namespace layerlint
