// Merges the results of all units into one include graph.
#pragma once

#include "scan/assemble/UnitAssembler.h"
#include "scan/guess/HeaderGuesser.h"
#include "scan/guess/ModuleIndex.h"
#include "scan/state/ProblemLog.h"

namespace layerlint {

/// The parts of a finished scan that the graph is made from.
struct GraphInput {
  const ScanState &state;
  FileClassifier &classifier;
  HeaderGuesser &guesser;
  ModuleIndex &modules;
  /// The project's files.
  ArrayRef<NodeId> listed;
  const ScanOptions &options;
};

struct Assembly {
  IncludeGraph graph;
  /// For `TranslationUnit::options`.
  std::vector<CompileOptions> unitOptions;
  /// These are the graph's own ids by now.
  BuilderIds ids;
};

/// Adds the includes that were not found to `log`.
Assembly assembleGraph(const GraphInput &input, ScanLog &log);

/// A graph of just these files, their lines, and what those lead to. `used` must have their
/// includes and those of the pinned files. Of `log`, it fills only the lines that are not followed.
Assembly assembleLines(const GraphInput &input, ArrayRef<NodeId> files,
                       ArrayRef<ResolvedIncludeId> used, ScanLog &log);

} // namespace layerlint
