// `check` without its output: judge a revision, apply the baseline, and decide what to show.
#pragma once

#include "change/Change.h"

namespace layerlint {

struct CheckRequest {
  Scope scope;
  bool usesBaseline = true;
  /// Baseline entries that the base revision lacks hide nothing.
  bool freezesBaseline = false;
  /// Warnings fail too.
  bool isStrict = false;
  /// Without this, the result may have a partial graph.
  bool needsWholeGraph = false;
};

/// For each rule id, a number of findings.
using RuleCounts = llvm::StringMap<size_t>;

struct CheckResult {
  std::shared_ptr<Project> project;
  /// Its coverage has the notes of the rules too. The rules' findings are moved out.
  Analysis analysis;
  /// The findings to show, sorted.
  std::vector<Finding> findings;
  /// The positions of `findings`, with those on the lines of the change first.
  std::vector<size_t> reviewOrder;
  /// The findings that would be shown, but that the baseline or a waiver hides.
  RuleCounts baselined, waived;
  /// On a changed-file run, how many of the project's files have changed.
  std::optional<size_t> changedFiles;
};

/// The rules always run on the whole graph, since an edit to a header can break a file that has not
/// changed. The scope only decides which findings are shown.
Expected<CheckResult> checkProject(const ProjectOptions &options, const CheckRequest &request);

/// A full run with the whole graph, on a project that stays open. If `last` is the result of the
/// call before and at most code and comments have changed since, it only moves to the new lines.
Expected<CheckResult> checkOpenProject(const std::shared_ptr<Project> &project,
                                       std::optional<CheckResult> last);

} // namespace layerlint
