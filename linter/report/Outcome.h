// What a run comes to: the findings of each rule, what was read, and the verdict.
#pragma once

#include "report/Report.h"

#include <llvm/ADT/StringMap.h>

namespace layerlint::report {

/// The tag of problems, in formats that want a rule for everything.
inline constexpr StringRef IncompleteTag = "incomplete";

inline StringRef severityOf(const Finding &finding) {
  return finding.isWarning ? "warning" : "error";
}

/// Whether the finding's sources are files that break the rule by reaching its line.
inline bool followsRoutes(const Finding &finding) {
  return finding.kind == FindingKind::Forbid || finding.kind == FindingKind::Layers ||
         finding.kind == FindingKind::Independent;
}

/// The config's reason for the rule, where it explains the finding.
inline StringRef reasonOf(const Finding &finding, const RuleSummary &rule) {
  return finding.isHousekeeping() ? "" : StringRef(rule.why).trim();
}

struct RuleOutcome {
  RuleSummary rule;
  std::vector<const Finding *> findings;
  size_t errors = 0;
  size_t warnings = 0;
  /// Only a waiver or the baseline names it.
  bool isUnknown = false;

  /// "2 errors, 1 warning, 5 baselined", or "no findings".
  std::string tally() const;
};

enum class RunVerdict : uint8_t { Passed, Failed, Incomplete };

StringRef toString(RunVerdict verdict);

class Outcome {
public:
  explicit Outcome(const Report &report);

  const RuleSummary &ruleOf(const Finding &finding) const {
    return rules[indices.at(finding.rule)].rule;
  }

  /// The rules that ran, then any that only a waiver or the baseline names.
  std::vector<RuleOutcome> rules;
  size_t errors = 0;
  size_t warnings = 0;
  size_t baselined = 0;
  size_t waived = 0;

  /// `Failed` wins over `Incomplete`, as in the exit status.
  RunVerdict verdict = RunVerdict::Passed;
  /// The words after the verdict: "3 errors and 1 warning".
  std::string reason;

private:
  llvm::StringMap<size_t> indices;
};

/// "120 files, 40 compile commands and 5 maps"
std::string describeInput(const Coverage &coverage);

/// One phrase for each thing that was passed over without making the run incomplete.
Strings describeGaps(const Coverage &coverage, ArrayRef<Problem> undecided);

/// The cause, and how often it occurs if more than once.
std::string describeProblem(const Problem &problem);

} // namespace layerlint::report
