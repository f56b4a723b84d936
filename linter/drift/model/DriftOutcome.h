#pragma once

#include "findings/Finding.h"
#include "graph/Coverage.h"

namespace layerlint {

/// What one `drift` rule has found.
struct DriftOutcome {
  /// The caller gives these their rule id and fingerprint, and applies waivers and the baseline.
  std::vector<Finding> findings;
  /// How many include graphs or flowcharts were compared with the code.
  size_t maps = 0;
  /// Differences that may be drift, but that Doxygen's own behaviour could also explain. The
  /// summary counts them, and `--verbose` lists them.
  std::vector<Problem> undecided;
  /// Remarks for the summary, such as that some documented files have no map at all.
  std::vector<Problem> notes;
  /// The real paths of the documents and of their folders. If one of them has changed, a
  /// changed-file run shows every finding.
  Strings pathsRead;
};

} // namespace layerlint
