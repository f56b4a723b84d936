// Turns what went wrong in a scan into problems and notes for the user, each with advice on how to
// fix it.
#pragma once

#include "scan/state/ProblemLog.h"
#include "scan/state/ScanState.h"

namespace layerlint {

/// An active `#include` of a project file that was not found.
struct MissingHeader {
  std::string file;
  unsigned line;
  /// The opening quote or bracket, then the spelling.
  std::string header;
};

/// A header name with its closing quote or bracket.
std::string asWritten(StringRef header);

void reportMissingHeaders(ArrayRef<MissingHeader> missing, const IncludeGraph &graph, ScanLog &log);

/// Reports the diagnostics of all units, and the files that could not be read.
void reportDiagnostics(ScanState &state, FileClassifier &classifier, const ScanOptions &options,
                       ScanLog &log);

} // namespace layerlint
