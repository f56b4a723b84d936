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
  /// The edges of the lines that are under no `#if` and have one target, each with its file. Sorted
  /// if `hasGuesses` is set, since only then are they needed.
  std::vector<FileEdge> unconditionalEdges;
  /// Whether any edge leads to a guessed header.
  bool hasGuesses = false;
  /// Its edges have the builder's ids until the builder has finished.
  AssemblyRecord record;

  SmallVector<EdgeId, 16> edgesTakenIn(const ScanState &state, ListId visit) const;
};

/// Adds the compile commands and the inferred commands to `builder`, which has all files and edges
/// already. Returns the options that `TranslationUnit::options` refers to.
std::vector<CompileOptions> assembleUnits(const ScanState &state, BuilderIds &ids,
                                          GraphBuilder &builder);

/// For each unit of the graph, the edge groups that it takes.
std::vector<SharedIds> edgeGroupsOfUnits(const ScanState &state, const AssemblyRecord &record);

} // namespace layerlint
