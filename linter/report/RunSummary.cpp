#include "report/RunSummary.h"

#include "support/Words.h"

#include <llvm/ADT/StringExtras.h>

#include <array>

namespace layerlint::report {
namespace {

void addCount(Strings &parts, size_t count, StringRef noun, StringRef plural = "") {
  if (count != 0)
    parts.push_back(counted(count, noun, plural));
}

size_t occurrences(ArrayRef<Problem> problems) {
  size_t count = 0;
  for (const Problem &problem : problems)
    count += problem.count;
  return count;
}

std::string describeVerdict(const RunSummary &summary, const Report &report) {
  Strings found;
  addCount(found, summary.errors, "error");
  addCount(found, summary.warnings, "warning");
  const bool hasBaselined = summary.baselined != 0;
  std::string text =
      found.empty() ? (hasBaselined ? "no new findings" : "no findings") : listed(found);
  if (summary.verdict == RunVerdict::Failed && summary.errors == 0)
    text += " under --strict";
  else if (found.empty())
    text += " from " + counted(report.rules.size(), "rule");
  if (report.changedFiles)
    text += " for " + counted(*report.changedFiles, "changed file");
  if (report.coverage.isComplete())
    return text;

  const std::string problems = counted(report.coverage.problems.size(), "problem");
  if (summary.verdict == RunVerdict::Failed)
    return text + "; there may be more, as " + problems + " left the run incomplete";
  if (summary.verdict == RunVerdict::Passed)
    return text + ", but " + problems + " kept some code from being checked";
  return problems + " kept some code from being checked; the rest gave " + text;
}

} // namespace

std::string RuleResult::describeCounts() const {
  Strings parts;
  addCount(parts, errors, "error");
  addCount(parts, warnings, "warning");
  addCount(parts, rule.baselined, "baselined", "baselined");
  addCount(parts, rule.waived, "waived", "waived");
  return parts.empty() ? "no findings"
                       : llvm::join(parts, ", ") + (isUnknown ? " (not an active rule)" : "");
}

StringRef toString(RunVerdict verdict) {
  static constexpr std::array<StringRef, 3> Names{"passed", "failed", "incomplete"};
  return Names[size_t(verdict)];
}

RunSummary::RunSummary(const Report &report) {
  for (const RuleSummary &rule : report.rules) {
    indices.try_emplace(rule.id, rules.size());
    rules.push_back({rule});
    baselined += rule.baselined;
    waived += rule.waived;
  }
  for (const Finding &finding : report.findings) {
    const auto [entry, added] = indices.try_emplace(finding.rule, rules.size());
    if (added)
      rules.push_back({.rule = {.id = finding.rule,
                                .description = "waivers and baseline entries must hide a finding",
                                .isWarning = true},
                       .isUnknown = true});
    RuleResult &rule = rules[entry->second];
    rule.findings.push_back(&finding);
    ++(finding.isWarning ? rule.warnings : rule.errors);
    ++(finding.isWarning ? warnings : errors);
  }

  if (errors != 0 || (report.isStrict && warnings != 0))
    verdict = RunVerdict::Failed;
  else if (!report.coverage.isComplete() && !report.allowsIncomplete)
    verdict = RunVerdict::Incomplete;
  reason = describeVerdict(*this, report);
}

std::string describeInput(const Coverage &coverage) {
  Strings parts{counted(coverage.files, "file")};
  if (coverage.inferredFiles != 0)
    parts.back() += " (" + counted(coverage.inferredFiles, "unbuilt", "unbuilt") + ")";
  addCount(parts, coverage.commands, "compile command");
  if (coverage.failed != 0 && coverage.commands != 0)
    parts.back() += " (" + counted(coverage.failed, "failed", "failed") + ")";
  addCount(parts, coverage.maps, "map");
  return listed(parts);
}

Strings describeUnchecked(const Coverage &coverage, ArrayRef<Problem> undecided) {
  Strings phrases;
  auto add = [&](size_t count, StringRef noun, StringRef rest) {
    if (count != 0)
      phrases.push_back(counted(count, noun) + " " + rest.str());
  };
  const auto imports =
      size_t(std::ranges::count_if(coverage.unfollowed, &UnfollowedLine::isImport));
  add(coverage.unfollowed.size() - imports, "include",
      "in unbuilt files or skipped branches, whose header is not found or is computed");
  add(imports, "import", "whose module no file of the project declares");
  add(coverage.allowedMissing, "include", "whose missing header is under `allow_missing`");
  add(coverage.skipped, "compile command",
      "for another language, another kind of step or a source that is gone");
  llvm::StringMap<size_t> undecidedByUnit;
  for (const Problem &problem : undecided)
    undecidedByUnit[problem.unit] += problem.count;
  const size_t headers = undecidedByUnit["header"], targets = undecidedByUnit["target"];
  add(occurrences(undecided) - headers - targets - undecidedByUnit["include"] -
          undecidedByUnit["uncompiled line"],
      "case", "that the maps cannot decide");
  add(undecidedByUnit["include"], "include", "between CMake targets that no link could allow");
  add(undecidedByUnit["uncompiled line"], "include",
      "in unbuilt files or skipped branches that may lack a link");
  add(headers, "header", "that no CMake target clearly owns");
  add(targets, "CMake target", "with a link that cannot be followed");
  return phrases;
}

std::string describeProblem(const Problem &problem) {
  if (problem.count <= 1)
    return problem.cause;
  return problem.cause + " (" + counted(problem.count, problem.unit) +
         (problem.file.empty() ? ")" : ", such as this one)");
}

} // namespace layerlint::report
