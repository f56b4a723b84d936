// Turns what went wrong in a scan into problems and notes for the user, each with advice on how to
// fix it.
#pragma once

#include "scan/state/ProblemLog.h"
#include "scan/state/ScanState.h"

namespace layerlint {

/// An active `#include` of a project file that was not found.
struct MissingHeader {
  ResolvedIncludeId include;
  std::string file;
  unsigned line;
  /// The name of the project file that was guessed for it, or an empty string.
  std::string guess;
};

/// A header name with its closing quote or bracket.
std::string asWritten(StringRef header);

void reportMissingHeaders(ArrayRef<MissingHeader> missing, const ScanState &state,
                          const IncludeGraph &graph, ScanLog &log);

/// Reports the diagnostics of all units, and the files that could not be read.
void reportDiagnostics(ScanState &state, FileClassifier &classifier, const ScanOptions &options,
                       ScanLog &log);

} // namespace layerlint
