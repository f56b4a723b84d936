// Writes GitLab's Code Quality report.
#include "report/Formats.h"
#include "report/JsonWriter.h"
#include "report/PathFormatter.h"
#include "report/RunSummary.h"
#include "support/Words.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MD5.h>

namespace layerlint::report {
namespace {

/// One entry of the Code Quality report.
struct CodeQualityIssue {
  std::string description, check, fingerprint;
  StringRef severity;
  std::string path;
  unsigned line;
};

CodeQualityIssue issueOf(const Finding &finding, const RuleSummary &rule,
                         const PathFormatter &paths) {
  // GitLab shows nothing but the description, so the rule's reason is appended to it.
  std::string description = finding.message;
  if (const StringRef reason = ruleReasonFor(finding, rule); !reason.empty())
    description += " (" + reason.str() + ")";
  return {description,
          finding.rule,
          finding.fingerprint,
          finding.isWarning ? "minor" : "major",
          paths.format(finding.file),
          finding.line};
}

CodeQualityIssue issueOf(const Problem &problem, const PathFormatter &paths) {
  std::string description = "the check is incomplete: " + describeProblem(problem);
  if (!problem.help.empty())
    description += "; " + problem.help;
  const auto digest = llvm::MD5::hash(llvm::arrayRefFromStringRef(problem.cause));
  // GitLab drops an issue that has no path, so a problem without a file gets the project's root.
  return {description,
          IncompleteTag.str(),
          digest.digest().str().str(),
          "critical",
          paths.format(problem.file.empty() ? "." : problem.file),
          problem.line};
}

void writeIssue(JsonWriter &json, const CodeQualityIssue &issue) {
  json.object([&] {
    json.text("description", printable(issue.description));
    json.text("check_name", issue.check);
    json.text("fingerprint", issue.fingerprint);
    json.text("severity", issue.severity);
    json.attributeObject("location", [&] {
      json.text("path", issue.path);
      json.attributeObject("lines", [&] { json.number("begin", std::max(issue.line, 1U)); });
    });
  });
}

} // namespace

void writeGitlab(llvm::raw_ostream &out, const Report &report) {
  const PathFormatter paths(report.folders.root, report.folders.repository);
  const RunSummary summary(report);
  JsonWriter::document(out, [&](JsonWriter &json) {
    json.array([&] {
      for (const RuleResult &rule : summary.rules)
        for (const Finding *finding : rule.findings)
          writeIssue(json, issueOf(*finding, rule.rule, paths));
      for (const Problem &problem : report.coverage.problems)
        writeIssue(json, issueOf(problem, paths));
    });
  });
}

} // namespace layerlint::report
