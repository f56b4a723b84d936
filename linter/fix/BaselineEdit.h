// Keeps the baseline in step with the edits, so that a `check` which passed before passes after.
#pragma once

#include "baseline/Baseline.h"
#include "findings/FindingFilter.h"
#include "fix/edit/FileChange.h"
#include "project/Project.h"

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

class BaselineEdit {
public:
  /// Fails if the baseline cannot be read. `original` is the analysis of the unedited project. Both
  /// arguments must outlive the result.
  static Expected<BaselineEdit> load(const Project &project, const Analysis &original);

  /// A finding that would fail `check`, or `check --strict`, after the edits and with the updated
  /// baseline, though that run passes now. Null if there is none.
  const Finding *firstNewFailure(const Analysis &edited) const;

  /// Adds the change to the baseline file, if the edits call for one.
  Error addChange(const Analysis &edited, std::vector<FileChange> &changes) const;

private:
  BaselineEdit(const Project &project, const Analysis &original, BaselineFile file)
      : project(project), original(original), file(std::move(file)) {}

  /// Drops what the edits fixed, and adds what has taken the place of a baselined finding.
  Baseline entriesFor(const Analysis &edited) const;

  const Project &project;
  const Analysis &original;
  BaselineFile file;
};

} // namespace layerlint
