// Workflow commands, which GitHub Actions turns into annotations.
#include "report/Explanation.h"
#include "report/Formats.h"
#include "support/Encoding.h"
#include "support/Words.h"

#include <llvm/ADT/StringExtras.h>

namespace layerlint::report {
namespace {

constexpr StringRef ReservedInMessages = "%\r\n";
constexpr StringRef ReservedInProperties = "%\r\n:,";

std::string escaped(StringRef text, StringRef reserved) {
  std::string out;
  for (const char c : toUtf8(text)) {
    if (reserved.contains(c))
      out += "%" + llvm::toHex(StringRef(&c, 1));
    else
      out += uint8_t(c) < 0x20 ? '?' : c;
  }
  return out;
}

class Annotations {
public:
  explicit Annotations(const PathStyle &paths) : paths(paths) {}

  void add(StringRef level, StringRef title, StringRef file, unsigned line, Strings text) {
    out += "::" + level.str() + " ";
    if (paths.isVisible(file))
      out += "file=" + escaped(paths.of(file), ReservedInProperties) +
             ",line=" + std::to_string(std::max(line, 1U)) + ",";
    // The log shows no property, and only ten annotations of a level appear beside the code.
    if (!file.empty())
      text.front() = printable(paths.at(file, line)) + ": " + text.front();
    out += "title=" + escaped(("layerlint " + title).str(), ReservedInProperties) +
           "::" + escaped(llvm::join(text, "\n"), ReservedInMessages) + "\n";
  }

  void addProblems(ArrayRef<Problem> problems, StringRef level, StringRef title) {
    for (const Problem &problem : problems) {
      Strings text{printable(describeProblem(problem))};
      if (!problem.help.empty())
        text.push_back("help: " + printable(problem.help));
      add(level, title, problem.file, problem.line, std::move(text));
    }
  }

  std::string take() { return std::move(out); }

private:
  const PathStyle &paths;
  std::string out;
};

} // namespace

std::string renderGithub(const Report &report) {
  const PathStyle paths(report.folders.root, report.folders.repository);
  const Explainer explainer(report.graph, paths, /*listsAll=*/false);
  const Outcome outcome(report);
  Annotations annotations(paths);
  // First, so that findings cannot crowd them out of the ten.
  annotations.addProblems(report.coverage.problems, "error", IncompleteTag);
  for (const RuleOutcome &rule : outcome.rules)
    for (const Finding *finding : rule.findings) {
      Strings text{printable(finding->message)};
      llvm::append_range(text, explainer.details({finding}, rule.rule));
      annotations.add(severityOf(*finding), finding->rule, finding->file, finding->line,
                      std::move(text));
    }
  annotations.addProblems(report.coverage.notes, "notice", "note");
  return annotations.take() + "layerlint " + toString(outcome.verdict).str() + ": " +
         outcome.reason + "\n";
}

} // namespace layerlint::report
