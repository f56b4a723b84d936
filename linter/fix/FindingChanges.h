// Matches the findings of an edited project with those of the original.
#pragma once

#include "findings/FindingFilter.h"

namespace layerlint {

/// Whether two findings are about the same header under the same rule, in any files.
inline bool hasSameRuleAndTarget(const Finding &a, const Finding &b) {
  return a.rule == b.rule && a.target == b.target;
}

/// Whether a finding only says that generated documentation lags behind the code, or that a diagram
/// has an arrow too many. Any edit to an include can cause that.
inline bool isOutdatedDocumentation(const Finding &finding) {
  return finding.kind == FindingKind::Stale ||
         (finding.kind == FindingKind::Undocumented && !finding.drift.maps.empty());
}

} // namespace layerlint
