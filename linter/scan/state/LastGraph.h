// What a scan leaves of its graph, so that the next can replace the edges of single files.
#pragma once

#include "graph/Coverage.h"
#include "scan/state/ScanUnit.h"

#include <future>

namespace layerlint {

/// What the assembler knew, and the graph does not show.
struct AssemblyRecord {
  /// The file for each `NodeId`, or `NoId` if the graph lacks it.
  std::vector<FileId> fileIds;
  /// The implicit edges, of which one include can have several.
  llvm::DenseMap<ResolvedIncludeId, SmallVector<EdgeId, 1>> implicitEdges{0};
  /// The files whose lines cannot be replaced, since the edges of other files or a problem of the
  /// scan depend on them.
  std::vector<NodeId> pinnedFiles;
  /// The headers that are forced on a source, unless that has a line for them. `NoId` stands for
  /// those that are not found.
  std::vector<NodeId> forcedHeaders;
  /// The file of each line that `Coverage::allowedMissing` counts.
  std::vector<NodeId> allowedMissing;
  /// The indices in `ScanState::units` of those that take a guessed edge.
  std::vector<uint32_t> guessingUnits;
  /// The files whose lines no unit takes, but that lie behind a guess.
  std::vector<FileId> filesReadByGuess;
  bool hasGuesses = false;
  /// The advice on such a header depends on the languages of all commands that miss it.
  bool missesStandardHeader = false;
};

struct LastGraph {
  /// See `ScanOptions::key`.
  std::string key;
  /// The project's files.
  std::vector<NodeId> listed;
  Coverage coverage;
  /// The units of `ScanState` point to these, until a whole scan plans them again.
  std::vector<CompileOptions> unitOptions;
  AssemblyRecord record;
  IncludeGraph assembled;
  /// In place of `assembled`, while the graph is being read from the cache.
  std::future<IncludeGraph> loading;

  IncludeGraph &graph() { return loading.valid() ? assembled = loading.get() : assembled; }
};

} // namespace layerlint
