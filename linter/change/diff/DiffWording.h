// The sentences and choices that the text and Markdown formats of `diff` share.
#pragma once

#include "change/diff/RevisionDiff.h"

namespace layerlint {

/// "1a2b3c4d, the merge base with origin/main"
std::string describeBase(const RevisionDiff &diff);

/// "Dependencies between groups: 2 added, 1 removed"
std::string summarizeDependencies(const RevisionDiff &diff);
/// "Findings: 3 new, 1 fixed"
std::string summarizeFindings(const RevisionDiff &diff);
/// "Baseline: 2 entries added, 1 removed"
std::string summarizeBaseline(const RevisionDiff &diff);
/// "Cost: the build reads 3 MB more than before (0.4%)"
std::string summarizeCost(const RevisionDiff &diff);
/// The line or file that adds most to the cost. Null unless the cost has grown.
const Growth::Cause *mainCauseOfCost(const RevisionDiff &diff);

/// One sentence for each revision that could not be read in full, and for folders in no group.
Strings warnOfGaps(const RevisionDiff &diff);

/// The part of one side of a diff that is listed, so that the output fits on a screen or two.
struct DiffExcerpt {
  DiffExcerpt(const DiffSide &side, bool listsAll);

  /// Those with findings come first, and then those with the most lines.
  std::vector<const ChangedDependency *> dependencies;
  /// They are taken from each rule in turn, so that one rule cannot crowd out the others.
  std::vector<const Finding *> findings;
  /// "12 more, which --verbose lists", or empty if all are listed.
  std::string otherDependencies, otherFindings;
};

} // namespace layerlint
