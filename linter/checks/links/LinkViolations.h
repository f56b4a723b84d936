// Finds the `#include` lines that CMake's link graph does not allow.
#pragma once

#include "checks/links/TargetModel.h"
#include "findings/Finding.h"

namespace layerlint {

struct LinkViolation {
  EdgeId edge;
  /// `Unlinked`, `Indirect`, `Leaked` or `Private`.
  FindingKind kind;
  /// The owners of the two files. A source has one owner here, and a violation for each that fails.
  TargetList from, to;
  /// Whether the line is in a header that the users of `from` include, so that they need `to` too.
  bool affectsUsers = false;
  /// For `Leaked`: a user of `from` that compiles the line and does not see `to`. `NoId` if none.
  TargetId affectedUser = NoId;
  /// False for an `Unlinked` line whose header is a program's, or whose link would make a cycle.
  /// Such a line is counted, but is no finding.
  bool canBeLinked = true;
};

/// Judges the active lines of project files whose two ends have owners. The result is in the order
/// of the edges. `Indirect` is reported only if `needsDirectLinks` is set.
std::vector<LinkViolation> findLinkViolations(const IncludeGraph &graph, const TargetModel &model,
                                              bool needsDirectLinks);

} // namespace layerlint
