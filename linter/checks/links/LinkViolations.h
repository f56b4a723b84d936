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

  /// Why an `Unlinked` line is only counted, and is no finding.
  enum class Doubt : uint8_t {
    None,
    /// The header is a program's, or the link would make a cycle.
    CannotBeLinked,
    /// The line is in a skipped branch or an unbuilt file, so another build may have the link.
    NotCompiled,
  } doubt = Doubt::None;
};

/// Judges the lines of project files that include a header with an owner. The violations of one
/// line are adjacent. `Indirect` is reported only if `needsDirectLinks` is set.
std::vector<LinkViolation> findLinkViolations(const IncludeGraph &graph, const TargetModel &model,
                                              bool needsDirectLinks);

} // namespace layerlint
