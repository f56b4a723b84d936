#pragma once

#include "findings/Finding.h"

namespace layerlint::report {

/// A line that routes to findings run through.
struct Hotspot {
  EdgeId edge = 0;
  /// At least this many files break a rule by way of it. A finding keeps one route for each source,
  /// so there may be more.
  size_t files = 0;
  /// Indices of the findings that those routes lead to.
  std::vector<size_t> findings;
};

/// The project's lines that the most files depend on for their violation, the worst first. A line
/// that serves one file only is not among them.
std::vector<Hotspot> findHotspots(const IncludeGraph &graph, ArrayRef<Finding> findings,
                                  size_t most);

} // namespace layerlint::report
