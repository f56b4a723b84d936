// The report for people: compiler-style messages rule by rule, then a summary.
#include "report/Console.h"
#include "report/Explanation.h"
#include "report/Formats.h"
#include "support/Words.h"

#include <llvm/ADT/StringSet.h>

namespace layerlint {
namespace report {
namespace {

/// Up to this many messages of a rule each stand alone. In a longer series, repeating the reason
/// and the help would bury what differs.
constexpr size_t ShortSeries = 3;
constexpr size_t MostProblemsShown = 20;
/// With this many errors and no baseline, the project is probably new to its rules.
constexpr size_t ErrorsOfANewcomer = 10;

class MessageWriter {
public:
  MessageWriter(const Report &report, Console &console)
      : console(console), sources(report.graph, report.snapshot, report.folders.root),
        explainer(report.graph, {report.folders.root, report.folders.current}, report.isVerbose) {}

  void writeRule(const RuleOutcome &outcome) {
    const std::vector<Message> messages = messagesOf(outcome);
    said.clear();
    for (const Message &message : messages) {
      if (messages.size() <= ShortSeries)
        said.clear();
      write(message, outcome.rule);
    }
  }

private:
  void write(const Message &message, const RuleSummary &rule) {
    const Finding &finding = *message.finding;
    console.separate();
    console.headline(explainer.pathStyle().at(finding.file, finding.line) + ":" +
                         std::to_string(finding.column),
                     severityOf(finding), finding.message, finding.rule);
    if (isQuotable(finding))
      if (const std::optional<Excerpt> excerpt =
              sources.excerpt(finding.file, finding.line, finding.column, finding.length))
        console.quote(finding.line, *excerpt, finding.isWarning ? Tone::Doubtful : Tone::Bad);
    sayOnce("why", reasonOf(finding, rule));
    console.detail(chainLabel(finding), explainer.steps(finding.chain));
    for (const std::string &note : explainer.notes(message, rule))
      console.detail("note", note);
    sayOnce("help", finding.help);
  }

  void sayOnce(StringRef label, StringRef text) {
    if (said.insert((label + text).str()).second)
      console.detail(label, text.trim().str());
  }

  Console &console;
  SourceLines sources;
  Explainer explainer;
  llvm::StringSet<> said;
};

void writeProblems(Console &console, const PathStyle &paths, ArrayRef<Problem> problems,
                   StringRef severity, StringRef tag, bool isVerbose) {
  if (problems.empty())
    return;
  console.separate();
  const ArrayRef<Problem> shown = problems.take_front(isVerbose ? SIZE_MAX : MostProblemsShown);
  StringRef lastHelp;
  for (const Problem &problem : shown) {
    console.headline(paths.at(problem.file, problem.line), severity, describeProblem(problem), tag);
    if (problem.help != lastHelp)
      console.detail("help", problem.help);
    lastHelp = problem.help;
  }
  if (shown.size() < problems.size())
    console.headline("", "note",
                     counted(problems.size() - shown.size(), "more cause is", "more causes are") +
                         " not shown; --verbose lists all");
}

/// What makes the run incomplete comes last, where the eye lands.
void writeCoverage(Console &console, const Coverage &coverage, ArrayRef<Problem> undecided,
                   const Folders &folders, bool isVerbose) {
  const PathStyle paths(folders.root, folders.current);
  if (isVerbose) {
    writeProblems(console, paths, coverage.unfollowed, "note", "not followed", isVerbose);
    writeProblems(console, paths, undecided, "note", "undecided", isVerbose);
  }
  writeProblems(console, paths, coverage.notes, "note", "", isVerbose);
  writeProblems(console, paths, coverage.problems, "error", IncompleteTag, isVerbose);
}

void writeRuleTable(Console &console, const Outcome &outcome) {
  size_t width = 0;
  for (const RuleOutcome &rule : outcome.rules)
    width = std::max(width, displayWidth(printable(rule.rule.id)));
  for (const auto &[index, rule] : llvm::enumerate(outcome.rules)) {
    Tone tone = Tone::Faint;
    if (!rule.findings.empty())
      tone = rule.errors != 0 ? Tone::Bad : Tone::Doubtful;
    const std::string padding(width - displayWidth(printable(rule.rule.id)) + 2, ' ');
    console.write(index == 0 ? "rules:     " : "           ", Tone::Strong);
    console.write(rule.rule.id + padding).write(rule.tally(), tone).endLine();
  }
}

void writeSummary(Console &console, const Report &report, const Outcome &outcome) {
  console.separate();
  if (!report.findings.empty() || outcome.baselined + outcome.waived != 0 || report.isVerbose)
    writeRuleTable(console, outcome);
  console.write("read:      ", Tone::Strong).write(describeInput(report.coverage)).endLine();

  Strings gaps = describeGaps(report.coverage, report.undecided);
  if (!report.isVerbose && !(report.coverage.unfollowed.empty() && report.undecided.empty()))
    gaps.emplace_back("(--verbose gives the places)");
  for (const auto &[index, gap] : llvm::enumerate(gaps))
    console.write(index == 0 ? "unchecked: " : "           ", Tone::Strong).write(gap).endLine();

  if (outcome.errors >= ErrorsOfANewcomer && outcome.baselined == 0 && !report.changedFiles &&
      report.coverage.isComplete())
    console.write("help:      ", Tone::Strong)
        .write("`layerlint baseline` records these findings, so that only new ones fail")
        .endLine();

  const bool hasPassed = outcome.verdict == RunVerdict::Passed;
  const std::string verdict = toString(outcome.verdict).str() + ":";
  console.write(verdict, hasPassed ? Tone::Good : Tone::Bad);
  console.write(outcome.verdict == RunVerdict::Incomplete ? " " : "    ");
  console.write(outcome.reason).endLine();
}

} // namespace

std::string renderText(const Report &report, bool useColour) {
  const Outcome outcome(report);
  Console console(useColour);
  MessageWriter writer(report, console);
  for (const RuleOutcome &rule : outcome.rules)
    writer.writeRule(rule);
  writeCoverage(console, report.coverage, report.undecided, report.folders, report.isVerbose);
  writeSummary(console, report, outcome);
  return console.take();
}

} // namespace report

std::string renderProblems(const Coverage &coverage, const Folders &folders, bool isVerbose,
                           bool useColour) {
  report::Console console(useColour);
  report::writeCoverage(console, coverage, {}, folders, isVerbose);
  return console.take();
}

} // namespace layerlint
