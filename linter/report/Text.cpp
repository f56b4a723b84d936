// Writes the text report: compiler-style messages for each rule, then a summary.
#include "report/CycleText.h"
#include "report/DiagnosticPrinter.h"
#include "report/FindingFormatter.h"
#include "report/Formats.h"
#include "support/Words.h"

#include <llvm/ADT/StringSet.h>

namespace layerlint {
namespace report {
namespace {

/// If a rule has more messages than this, each `why` and `help` line is printed only once, because
/// the repetition would make the messages hard to tell apart.
constexpr size_t MaxMessagesWithRepeats = 3;
constexpr size_t MaxProblemsShown = 20;
/// A project with this many errors and no baseline has probably just adopted its rules, so the
/// summary suggests making a baseline.
constexpr size_t MinErrorsToSuggestBaseline = 10;

/// Prints findings as compiler-style messages, each with its source line, route and notes.
class MessageWriter {
public:
  MessageWriter(const Report &report, DiagnosticPrinter &printer)
      : printer(printer), sources(report.graph, report.snapshot, report.folders.root),
        formatter(report.graph, {report.folders.root, report.folders.current}, report.isVerbose),
        listsAll(report.isVerbose) {}

  void writeRule(const RuleResult &result) {
    const std::vector<FindingGroup> groups = groupByCause(result);
    printedDetails.clear();
    for (const FindingGroup &group : groups) {
      if (groups.size() <= MaxMessagesWithRepeats)
        printedDetails.clear();
      write(group, result.rule);
    }
  }

private:
  void write(const FindingGroup &group, const RuleSummary &rule) {
    const Finding &finding = *group.primary;
    printer.blankLine();
    printer.headline(formatter.pathFormatter().formatLocation(finding.file, finding.line) + ":" +
                         std::to_string(finding.column),
                     severityOf(finding), finding.message, finding.rule);
    if (hasLineToQuote(finding))
      if (const std::optional<SourceExcerpt> excerpt =
              sources.excerpt(finding.file, finding.line, finding.column, finding.length))
        printer.sourceLine(finding.line, *excerpt,
                           finding.isWarning ? TextStyle::Warning : TextStyle::Error);
    printDetailOnce("why", ruleReasonFor(finding, rule));
    if (finding.cycle.summary && finding.cycle.summary->cutLineCount != 0) {
      printer.detail("cut", cutLines(*finding.cycle.summary, formatter, listsAll));
      printer.detail("pairs", uncutPairLines(*finding.cycle.summary, listsAll));
    }
    printer.detail(chainLabel(finding), formatter.routeSteps(finding.chain));
    for (const std::string &note : formatter.notes(group, rule))
      printer.detail("note", note);
    printDetailOnce("help", finding.help);
  }

  void printDetailOnce(StringRef label, StringRef text) {
    if (printedDetails.insert((label + text).str()).second)
      printer.detail(label, text.trim().str());
  }

  DiagnosticPrinter &printer;
  SourceLineReader sources;
  FindingFormatter formatter;
  bool listsAll;
  llvm::StringSet<> printedDetails;
};

void writeProblems(DiagnosticPrinter &printer, const PathFormatter &paths,
                   ArrayRef<Problem> problems, StringRef severity, StringRef tag, bool isVerbose) {
  if (problems.empty())
    return;
  printer.blankLine();
  const ArrayRef<Problem> shown = problems.take_front(isVerbose ? SIZE_MAX : MaxProblemsShown);
  StringRef lastHelp;
  for (const Problem &problem : shown) {
    printer.headline(paths.formatLocation(problem.file, problem.line), severity,
                     describeProblem(problem), tag);
    if (problem.help != lastHelp)
      printer.detail("help", problem.help);
    lastHelp = problem.help;
  }
  if (shown.size() < problems.size())
    printer.headline("", "note",
                     counted(problems.size() - shown.size(), "more cause is", "more causes are") +
                         " not shown; --verbose lists all");
}

/// Prints the notes, then the problems. Problems come last because a terminal shows the end of the
/// output, and they matter more.
void writeCoverage(DiagnosticPrinter &printer, const Coverage &coverage,
                   ArrayRef<Problem> undecided, const Folders &folders, bool isVerbose) {
  const PathFormatter paths(folders.root, folders.current);
  if (isVerbose) {
    writeProblems(printer, paths, coverage.unfollowedAsProblems(), "note", "not followed",
                  isVerbose);
    writeProblems(printer, paths, undecided, "note", "undecided", isVerbose);
  }
  writeProblems(printer, paths, coverage.notes, "note", "", isVerbose);
  writeProblems(printer, paths, coverage.problems, "error", IncompleteTag, isVerbose);
}

void writeRuleTable(DiagnosticPrinter &printer, const RunSummary &summary) {
  size_t width = 0;
  for (const RuleResult &rule : summary.rules)
    width = std::max(width, displayWidth(printable(rule.rule.id)));
  for (const auto &[index, rule] : llvm::enumerate(summary.rules)) {
    TextStyle style = TextStyle::Dim;
    if (!rule.findings.empty())
      style = rule.errors != 0 ? TextStyle::Error : TextStyle::Warning;
    const std::string padding(width - displayWidth(printable(rule.rule.id)) + 2, ' ');
    printer.write(index == 0 ? "rules:     " : "           ", TextStyle::Bold);
    printer.write(rule.rule.id + padding).write(rule.describeCounts(), style).endLine();
  }
}

void writeSummary(DiagnosticPrinter &printer, const Report &report, const RunSummary &summary) {
  printer.blankLine();
  if (!report.findings.empty() || summary.baselined + summary.waived != 0 || report.isVerbose)
    writeRuleTable(printer, summary);
  printer.write("read:      ", TextStyle::Bold).write(describeInput(report.coverage)).endLine();

  Strings unchecked = describeUnchecked(report.coverage, report.undecided);
  if (!report.isVerbose && !(report.coverage.unfollowed.empty() && report.undecided.empty()))
    unchecked.emplace_back("(--verbose gives the places)");
  for (const auto &[index, phrase] : llvm::enumerate(unchecked))
    printer.write(index == 0 ? "unchecked: " : "           ", TextStyle::Bold)
        .write(phrase)
        .endLine();

  if (llvm::any_of(report.findings, [](const Finding &finding) {
        return finding.style.repair != StyleDetails::Repair::None;
      }))
    printer.write("help:      ", TextStyle::Bold)
        .write("`layerlint fix` repairs guards, spellings and duplicates")
        .endLine();
  if (llvm::any_of(report.findings, [](const Finding &finding) {
        return finding.edge != NoId && !finding.isAboutStyle();
      }))
    printer.write("help:      ", TextStyle::Bold)
        .write("`layerlint explain` says what each #include is for, and which can go")
        .endLine();
  if (summary.errors >= MinErrorsToSuggestBaseline && summary.baselined == 0 &&
      !report.changedFiles && report.coverage.isComplete())
    printer.write("help:      ", TextStyle::Bold)
        .write("`layerlint baseline` records these findings, so that only new ones fail")
        .endLine();

  const bool hasPassed = summary.verdict == RunVerdict::Passed;
  const std::string verdict = toString(summary.verdict).str() + ":";
  printer.write(verdict, hasPassed ? TextStyle::Success : TextStyle::Error);
  printer.write(summary.verdict == RunVerdict::Incomplete ? " " : "    ");
  printer.write(summary.reason).endLine();
}

} // namespace

void writeText(llvm::raw_ostream &out, const Report &report, bool useColour) {
  const RunSummary summary(report);
  DiagnosticPrinter printer(out, useColour);
  MessageWriter writer(report, printer);
  for (const RuleResult &rule : summary.rules)
    writer.writeRule(rule);
  writeCoverage(printer, report.coverage, report.undecided, report.folders, report.isVerbose);
  writeSummary(printer, report, summary);
}

} // namespace report

std::string renderProblems(const Coverage &coverage, const Folders &folders, bool isVerbose,
                           bool useColour) {
  std::string text;
  llvm::raw_string_ostream out(text);
  report::DiagnosticPrinter printer(out, useColour);
  report::writeCoverage(printer, coverage, {}, folders, isVerbose);
  return text;
}

} // namespace layerlint
