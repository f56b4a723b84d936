// The totals and the verdict of a run, and the phrases that describe them in every format.
#pragma once

#include "report/Report.h"

#include <llvm/ADT/StringMap.h>

namespace layerlint::report {

/// Some formats need a rule id on every entry. This id is used for the problems that leave a run
/// incomplete, which belong to no rule.
inline constexpr StringRef IncompleteTag = "incomplete";

inline StringRef severityOf(const Finding &finding) {
  return finding.isWarning ? "warning" : "error";
}

/// Whether the finding says that some files reach a header that they may not reach.
inline bool isReachabilityFinding(const Finding &finding) {
  return finding.kind == FindingKind::Forbid || finding.kind == FindingKind::Layers ||
         finding.kind == FindingKind::Allow || finding.kind == FindingKind::Independent;
}

/// Returns the rule's `why` text, or nothing for a finding about a waiver or the baseline.
inline StringRef ruleReasonFor(const Finding &finding, const RuleSummary &rule) {
  return finding.isAboutSuppression() ? "" : StringRef(rule.why).trim();
}

/// One rule with its findings and their counts.
struct RuleResult {
  RuleSummary rule;
  std::vector<const Finding *> findings;
  size_t errors = 0;
  size_t warnings = 0;
  /// The rule is not active in the config; only a waiver or a baseline entry names its id.
  bool isUnknown = false;

  /// Returns text such as "2 errors, 1 warning, 5 baselined", or "no findings".
  std::string describeCounts() const;
};

enum class RunVerdict : uint8_t { Passed, Failed, Incomplete };

StringRef toString(RunVerdict verdict);

/// Sorts a report's findings by rule, counts them, and decides whether the run passes.
class RunSummary {
public:
  explicit RunSummary(const Report &report);

  const RuleSummary &ruleOf(const Finding &finding) const {
    return rules[indices.at(finding.rule)].rule;
  }

  /// The rules that ran come first, then any that only a waiver or the baseline names.
  std::vector<RuleResult> rules;
  size_t errors = 0;
  size_t warnings = 0;
  size_t baselined = 0;
  size_t waived = 0;

  /// A run that has errors and is also incomplete counts as `Failed`, as in the exit code.
  RunVerdict verdict = RunVerdict::Passed;
  /// The text that is printed after the verdict, such as "3 errors and 1 warning".
  std::string reason;

private:
  llvm::StringMap<size_t> indices;
};

/// Describes what the run read, such as "120 files, 40 compile commands and 5 maps".
std::string describeInput(const Coverage &coverage);

/// Returns a phrase for each kind of input that was not checked, but does not fail the run.
Strings describeUnchecked(const Coverage &coverage, ArrayRef<Problem> undecided);

/// Returns the problem's cause, followed by its count if it occurs more than once.
std::string describeProblem(const Problem &problem);

} // namespace layerlint::report
