// What reports say about one cycle group as a whole.
#pragma once

#include "graph/IncludeGraph.h"

namespace layerlint {

/// The dependencies within a set of files, or of parts such as folders, that all reach each other.
struct CycleSummary {
  /// The lines by which one member of the group depends on another.
  struct Pair {
    std::string from, to;
    std::vector<EdgeId> lines;
    /// How many lines lead the other way, from `to` to `from`.
    size_t reverseLines = 0;
    bool isInCut = false;
  };

  /// The pairs of the cut come first. Within each half, those with fewer lines come first.
  std::vector<Pair> pairs;
  size_t memberCount = 0;
  /// How many lines all the pairs have, and how many of them are in the cut.
  size_t lineCount = 0, cutLineCount = 0;
  /// Whether the members are captured parts, and not single files.
  bool isBetweenParts = false;
  /// Whether the cut is known to be the cheapest, and is not just the best that a heuristic found.
  bool isExact = false;
};

} // namespace layerlint
