// Compares documents that have been read with the include graph. These functions are pure: nothing
// in this folder reads a file.
#pragma once

#include "drift/model/Diagram.h"
#include "drift/model/DoxygenRun.h"
#include "drift/model/DriftOutcome.h"

namespace layerlint {

/// Gives one finding for each added or removed include, however many maps show it. With
/// `ignoresInactive`, lines in skipped `#if` branches give none.
DriftOutcome compareWithDoxygen(const IncludeGraph &graph, DoxygenDocs docs, bool ignoresInactive);

/// What the arrows of a diagram mean.
struct DiagramOptions {
  /// `a --> b` says that b includes a, and not that a includes b.
  bool arrowsPointToUsers = false;
  /// A chain of arrows documents an include between its ends.
  bool isTransitive = false;
  bool ignoresInactive = false;
};

/// Gives a finding for each include between drawn groups that has no arrow, and for each arrow that
/// has no include.
DriftOutcome compareWithDiagram(const IncludeGraph &graph, ArrayRef<Group> groups,
                                const Diagram &diagram, DiagramOptions options);

/// Whether a finding may be reported on an `#include` line.
inline bool isReportable(const IncludeGraph &graph, const Edge &edge, bool ignoresInactive) {
  return graph.isProjectFile(edge.from) &&
         (!ignoresInactive || edge.evidence != Evidence::Inactive);
}

} // namespace layerlint
