// Merges the results of all units into one include graph.
#pragma once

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

/// Adds the includes that were not found to `log`, and fills `unitOptions` for
/// `TranslationUnit::options`.
IncludeGraph assembleGraph(const GraphInput &input, ScanLog &log,
                           std::vector<CompileOptions> &unitOptions);

} // namespace layerlint
