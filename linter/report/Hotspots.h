#pragma once

#include "findings/Finding.h"

namespace layerlint::report {

/// An `#include` line that lies on the routes from several files to a forbidden header.
struct Hotspot {
  EdgeId edge = 0;
  /// How many files break a rule through this line. It is a lower bound, because a finding records
  /// only one route for each file.
  size_t files = 0;
  /// The indices of the findings whose routes use this line.
  std::vector<size_t> findings;
};

/// Returns the project's `#include` lines through which the most files break a rule, highest count
/// first. Lines that only one file uses are left out.
std::vector<Hotspot> findHotspots(const IncludeGraph &graph, ArrayRef<Finding> findings,
                                  size_t maxCount);

} // namespace layerlint::report
