// What a scan leaves of its graph, so that the next can replace the edges of single files.
#pragma once

#include "graph/Coverage.h"
#include "scan/state/ScanUnit.h"

#include <future>

namespace layerlint {

/// What cannot change about a file unless the whole graph is assembled again, since the edges of
/// other files or a problem of the scan depend on it.
enum class Pin : uint8_t {
  /// Its own lines, and those that lead to it.
  Lines,
  /// Those, and the results of the units that enter it.
  Readers,
};

/// What the assembler knew, and the graph does not show.
struct AssemblyRecord {
  llvm::DenseMap<NodeId, Pin> pins{0};
  /// The implicit edges, of which one include can have several.
  llvm::DenseMap<ResolvedIncludeId, SmallVector<EdgeId, 1>> implicitEdges{0};
  /// By index in `ScanState::units`, the edge group that a unit takes besides its visits.
  llvm::DenseMap<uint32_t, uint32_t> groupsBehindGuesses{0};
  /// Those groups have the ids above this one, so no visit may.
  ListId visitLimit = NoId;
  /// The file of each line that `Coverage::allowedMissing` counts.
  std::vector<NodeId> allowedMissing;

  void pin(NodeId file, Pin pin = Pin::Lines) { pins[file] = std::max(pins.lookup(file), pin); }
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
