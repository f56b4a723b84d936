// GitLab's Code Quality report.
#include "report/Formats.h"
#include "report/JsonWriter.h"
#include "report/Outcome.h"
#include "report/PathStyle.h"
#include "support/Words.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MD5.h>

namespace layerlint::report {
namespace {

struct Issue {
  std::string description, check, fingerprint;
  StringRef severity;
  std::string path;
  unsigned line;
};

Issue issueOf(const Finding &finding, const RuleSummary &rule, const PathStyle &paths) {
  // GitLab shows the description alone, on one line.
  std::string description = finding.message;
  if (const StringRef reason = reasonOf(finding, rule); !reason.empty())
    description += " (" + reason.str() + ")";
  return {description,
          finding.rule,
          finding.fingerprint,
          finding.isWarning ? "minor" : "major",
          paths.of(finding.file),
          finding.line};
}

Issue issueOf(const Problem &problem, const PathStyle &paths) {
  std::string description = "the check is incomplete: " + describeProblem(problem);
  if (!problem.help.empty())
    description += "; " + problem.help;
  const auto digest = llvm::MD5::hash(llvm::arrayRefFromStringRef(problem.cause));
  // An issue without a path is dropped, so the project's folder stands in.
  return {description,
          IncompleteTag.str(),
          digest.digest().str().str(),
          "critical",
          paths.of(problem.file.empty() ? "." : problem.file),
          problem.line};
}

void write(JsonWriter &json, const Issue &issue) {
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

std::string renderGitlab(const Report &report) {
  const PathStyle paths(report.folders.root, report.folders.repository);
  const Outcome outcome(report);
  return JsonWriter::document([&](JsonWriter &json) {
    json.array([&] {
      for (const RuleOutcome &rule : outcome.rules)
        for (const Finding *finding : rule.findings)
          write(json, issueOf(*finding, rule.rule, paths));
      for (const Problem &problem : report.coverage.problems)
        write(json, issueOf(problem, paths));
    });
  });
}

} // namespace layerlint::report
