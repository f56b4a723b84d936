// A change can cause a finding in which no changed file takes part: a new header shadows an allowed
// one, or a macro turns an include on. Such a finding is told from an old one by judging the base.
#pragma once

#include "baseline/Baseline.h"
#include "change/Change.h"

namespace layerlint {

/// The findings of a revision that its base does not have.
struct NewFindings {
  std::vector<Finding> findings;
  /// Why the base could not be judged, if so. Every finding then counts as new.
  std::string trouble;
};

/// Keeps those of `candidates` that a full run on the base would not show, or would show with fewer
/// sources or a lower severity. So if the base passes, every error is kept. The base has the same
/// config and `baseline`, since a change to either means a full run.
///
/// Fails if git cannot supply the base.
Expected<NewFindings> compareWithBase(std::vector<Finding> candidates, const IncludeGraph &graph,
                                      const Project &project, const Change &change,
                                      const Baseline &baseline);

} // namespace layerlint
