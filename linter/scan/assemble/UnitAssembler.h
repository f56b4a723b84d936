// Adds each unit to the graph, with the edges that it takes.
#pragma once

#include "graph/GraphBuilder.h"
#include "scan/state/ScanState.h"

namespace layerlint {

/// The ids that a `GraphBuilder` has given to a scan's files and includes.
struct BuilderIds {
  /// The edge for each `ResolvedIncludeId`, or `NoId` if it has none.
  std::vector<EdgeId> edgeIds;
  AssemblyRecord record;

  SmallVector<EdgeId, 16> edgesTakenIn(const ScanState &state, ListId visit) const;
};

/// Adds the compile commands and the inferred commands to `builder`, which has all files and edges
/// already. Returns the options that `TranslationUnit::options` refers to.
std::vector<CompileOptions> assembleUnits(const ScanState &state, const BuilderIds &ids,
                                          GraphBuilder &builder);

} // namespace layerlint
