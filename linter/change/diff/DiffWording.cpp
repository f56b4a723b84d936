#include "change/diff/DiffWording.h"

#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <map>

namespace layerlint {
namespace {

constexpr size_t MostDependenciesListed = 15;
constexpr size_t MostFindingsListed = 10;

/// "2 added, 1 removed", or "no change". `first` and `second` are the words for the two counts.
std::string describeCounts(size_t added, StringRef first, size_t removed, StringRef second) {
  if (added + removed == 0)
    return "no change";
  return counted(added, first, first) + ", " + counted(removed, second, second);
}

/// The first finding of each rule, then the second of each, and so on.
std::vector<const Finding *> takeFromEachRuleInTurn(ArrayRef<Finding> findings) {
  std::map<StringRef, size_t> seenOfRule;
  std::vector<std::pair<size_t, const Finding *>> turns;
  for (const Finding &finding : findings)
    turns.emplace_back(seenOfRule[finding.rule]++, &finding);
  std::ranges::sort(turns);
  const auto ordered = llvm::make_second_range(turns);
  return {ordered.begin(), ordered.end()};
}

/// "12 more (10 of layers and 2 of cycles), which --verbose lists"
std::string describeUnlisted(ArrayRef<const Finding *> findings) {
  std::map<StringRef, size_t> counts;
  for (const Finding *finding : findings)
    ++counts[finding->rule];
  Strings parts;
  for (const auto &[rule, count] : counts)
    parts.push_back(counted(count, "of", "of") + " " + rule.str());
  return counted(findings.size(), "more", "more") + " (" + listed(parts, 5) +
         "), which --verbose lists";
}

} // namespace

std::string describeBase(const RevisionDiff &diff) {
  return diff.baseCommit.substr(0, 8) + ", the merge base with " + diff.revision;
}

std::string summarizeDependencies(const RevisionDiff &diff) {
  return std::string("Dependencies between ") +
         (diff.isBetweenGroups ? "groups: " : "main folders: ") +
         describeCounts(diff.added.dependencies.size(), "added", diff.removed.dependencies.size(),
                        "removed");
}

std::string summarizeFindings(const RevisionDiff &diff) {
  return "Findings: " +
         describeCounts(diff.added.findings.size(), "new", diff.removed.findings.size(), "fixed");
}

std::string summarizeBaseline(const RevisionDiff &diff) {
  const size_t added = diff.added.baselineEntries;
  return "Baseline: " + describeCounts(added, added == 1 ? "entry added" : "entries added",
                                       diff.removed.baselineEntries, "removed");
}

std::string summarizeCost(const RevisionDiff &diff) {
  return "Cost: the build reads " + diff.cost.describe();
}

const Growth::Cause *mainCauseOfCost(const RevisionDiff &diff) {
  const Growth &cost = diff.cost;
  return cost.after > cost.before && !cost.causes.empty() ? &cost.causes.front() : nullptr;
}

Strings warnOfGaps(const RevisionDiff &diff) {
  Strings warnings;
  auto warn = [&](const DiffSide &side, StringRef name) {
    const std::vector<Problem> &problems = side.scan.coverage.problems;
    if (problems.empty())
      return;
    std::string text = name.str() + " could not be read in full, so this may be inexact: " +
                       (problems.front().file.empty() ? "" : problems.front().file + ": ") +
                       problems.front().cause;
    if (problems.size() > 1)
      text += ", and " + counted(problems.size() - 1, "other problem");
    warnings.push_back(std::move(text));
  };
  warn(diff.added, "The work tree");
  warn(diff.removed, "The base revision");
  if (const size_t count = diff.ungroupedFolders.size(); count != 0)
    warnings.push_back(listed(diff.ungroupedFolders, 5) + (count == 1 ? " is" : " are") +
                       " new and in no group, so " + (count == 1 ? "its" : "their") +
                       " dependencies are not listed");
  return warnings;
}

DiffExcerpt::DiffExcerpt(const DiffSide &side, bool listsAll)
    : findings(takeFromEachRuleInTurn(side.findings)) {
  llvm::append_range(dependencies, llvm::make_pointer_range(side.dependencies));
  std::ranges::stable_sort(dependencies, std::greater(), [](const ChangedDependency *dependency) {
    return std::pair(dependency->findings != 0, dependency->lines.size());
  });
  if (!listsAll && dependencies.size() > MostDependenciesListed) {
    otherDependencies = counted(dependencies.size() - MostDependenciesListed, "more", "more") +
                        ", which --verbose lists";
    dependencies.resize(MostDependenciesListed);
  }
  if (!listsAll && findings.size() > MostFindingsListed) {
    otherFindings = describeUnlisted(ArrayRef(findings).drop_front(MostFindingsListed));
    findings.resize(MostFindingsListed);
  }
  // They point into one sorted vector, so this restores its order.
  std::ranges::sort(findings);
}

} // namespace layerlint
