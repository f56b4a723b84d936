// `layerlint diff` without its output: what a branch has changed in the project's dependencies,
// findings and baseline.
#pragma once

#include "cost/Growth.h"
#include "project/Project.h"

namespace layerlint {

/// A dependency between two groups or main folders that only one of the two revisions has.
struct ChangedDependency {
  std::string from, to;
  /// The `#include` lines that make the dependency, in the graph of the revision that has it.
  std::vector<EdgeId> lines;
  /// How many findings are on those lines.
  size_t findings = 0;
};

/// What one of two revisions has and the other lacks.
struct DiffSide {
  ScanResult scan;
  std::vector<ChangedDependency> dependencies;
  /// Findings count whether or not the baseline hides them. Their notes say what else changed.
  std::vector<Finding> findings;
  size_t baselineEntries = 0;
};

struct RevisionDiff {
  /// The revision that the user named, and the id of its merge base with HEAD.
  std::string revision, baseCommit;
  /// Whether the dependencies are between the config's groups, and not between main folders.
  bool isBetweenGroups = false;
  /// The new folders with a file that is in no group, whose dependencies therefore do not show.
  Strings ungroupedFolders;
  /// What only the work tree has, and what only the merge base has.
  DiffSide added, removed;
  Growth cost;
};

/// Compares the work tree with the merge base of `revision` and HEAD. Both are read with the work
/// tree's compile commands, and divided into the work tree's groups.
Expected<RevisionDiff> diffSince(ProjectOptions options, const std::string &revision);

} // namespace layerlint
