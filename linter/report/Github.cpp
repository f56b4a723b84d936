// Writes findings as workflow commands, which GitHub Actions turns into annotations.
#include "report/FindingFormatter.h"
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

/// Prints one GitHub workflow command, such as `::error file=...::text`, for each annotation.
class AnnotationWriter {
public:
  AnnotationWriter(llvm::raw_ostream &out, const PathFormatter &paths) : out(out), paths(paths) {}

  void add(StringRef level, StringRef title, StringRef file, unsigned line, Strings text) {
    out << "::" << level << " ";
    if (paths.isBelowBase(file))
      out << "file=" + escaped(paths.format(file), ReservedInProperties) +
                 ",line=" + std::to_string(std::max(line, 1U)) + ",";
    // The location is repeated in the text, because the job's log does not show `file=`, and GitHub
    // shows only ten annotations of each level beside the code.
    if (!file.empty())
      text.front() = printable(paths.formatLocation(file, line)) + ": " + text.front();
    out << "title=" + escaped(("layerlint " + title).str(), ReservedInProperties) +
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

private:
  llvm::raw_ostream &out;
  const PathFormatter &paths;
};

} // namespace

void writeGithub(llvm::raw_ostream &out, const Report &report) {
  const PathFormatter paths(report.folders.root, report.folders.repository);
  const FindingFormatter formatter(report.graph, paths, /*listsAll=*/false);
  const RunSummary summary(report);
  AnnotationWriter annotations(out, paths);
  // Problems come first, so that they are among the ten error annotations that GitHub shows.
  annotations.addProblems(report.coverage.problems, report.allowsIncomplete ? "warning" : "error",
                          IncompleteTag);
  for (size_t index = 0; index < report.findings.size(); ++index) {
    const Finding &finding =
        report.findings[report.reviewOrder.empty() ? index : report.reviewOrder[index]];
    Strings text{printable(finding.message)};
    llvm::append_range(text, formatter.details(finding, summary.ruleOf(finding)));
    annotations.add(severityOf(finding), finding.rule, finding.file, finding.line, std::move(text));
  }
  annotations.addProblems(report.coverage.notes, "notice", "note");
  out << "layerlint " << toString(summary.verdict) << ": " << summary.reason << "\n";
}

} // namespace layerlint::report
