// Writes SARIF 2.1.0, with the optional properties that GitHub code scanning requires.
#include "report/FindingFormatter.h"
#include "report/Formats.h"
#include "report/JsonWriter.h"
#include "report/SourceLineReader.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace layerlint::report {
namespace {

constexpr StringRef SchemaUri =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/// GitHub rejects a whole file that has more results than this, or is over 10 MB when compressed.
constexpr size_t MaxResults = 25'000;
/// A limit on the route steps of all results together, which keeps the file below that size.
constexpr size_t MaxTotalSteps = 100'000;
/// GitHub shows no more steps than this for one result.
constexpr size_t MaxStepsInFlow = 1'000;

/// Returns the findings that fit within GitHub's limits. Errors are chosen before warnings, and the
/// rules take turns, so that a rule with very many findings does not push out the others.
llvm::DenseSet<const Finding *> chooseFindings(const RunSummary &summary) {
  struct Candidate {
    const Finding *finding;
    size_t indexInRule;
  };
  std::vector<Candidate> candidates;
  for (const RuleResult &rule : summary.rules)
    for (const auto &[index, finding] : llvm::enumerate(rule.findings))
      candidates.push_back({finding, index});
  std::ranges::stable_sort(candidates, {}, [](const Candidate &candidate) {
    return std::pair(candidate.finding->isWarning, candidate.indexInRule);
  });

  llvm::DenseSet<const Finding *> chosen;
  size_t steps = 0;
  for (const Candidate &candidate : ArrayRef(candidates).take_front(MaxResults)) {
    steps += candidate.finding->chain.size();
    if (steps > MaxTotalSteps)
      break;
    chosen.insert(candidate.finding);
  }
  return chosen;
}

/// In a SARIF message, `[text](target)` is a link and `{0}` a placeholder. This escapes them,
/// but only in text that has one, because many viewers display the escape characters.
std::string literalMessage(StringRef text) {
  const bool hasLink = text.contains("](");
  const bool hasPlaceholder = llvm::any_of(llvm::zip(text, text.substr(1)), [](auto pair) {
    return std::get<0>(pair) == '{' && llvm::isDigit(std::get<1>(pair));
  });
  std::string out;
  for (const char c : text) {
    if (hasLink && (c == '[' || c == ']' || c == '\\'))
      out += '\\';
    if (hasPlaceholder && (c == '{' || c == '}'))
      out += c;
    out += c;
  }
  return out;
}

/// Writes the one `run` object of a SARIF log.
class SarifWriter {
public:
  SarifWriter(const Report &report, JsonWriter &json)
      : report(report), json(json), summary(report), chosen(chooseFindings(summary)),
        paths(report.folders.root, report.folders.repository),
        formatter(report.graph, paths, /*listsAll=*/false),
        sources(report.graph, report.snapshot, report.folders.root) {}

  void writeRun() {
    json.attributeObject("tool", [&] { json.attributeObject("driver", [&] { writeDriver(); }); });
    json.attributeArray("invocations", [&] { json.object([&] { writeInvocation(); }); });
    json.text("columnKind", "utf16CodeUnits");
    json.attributeArray("results", [&] {
      for (size_t index = 0; index < summary.rules.size(); ++index)
        for (const Finding *finding : summary.rules[index].findings)
          if (chosen.contains(finding))
            json.object([&] { writeResult(*finding, index); });
    });
  }

private:
  void writeMessage(StringRef key, StringRef text) {
    json.attributeObject(key, [&] { json.text("text", literalMessage(text)); });
  }

  void writeDriver() {
    json.text("name", "layerlint");
    json.text("version", report.version);
    json.attributeArray("rules", [&] {
      for (const RuleResult &rule : summary.rules)
        json.object([&] { writeRule(rule.rule); });
    });
  }

  void writeRule(const RuleSummary &rule) {
    const std::string &description = rule.description.empty() ? rule.id : rule.description;
    json.text("id", rule.id);
    writeMessage("shortDescription", description);
    writeMessage("fullDescription", rule.why.empty() ? description : rule.why);
    writeMessage("help", rule.why.empty() ? description : description + "\n" + rule.why);
    json.attributeObject("defaultConfiguration",
                         [&] { json.text("level", rule.isWarning ? "warning" : "error"); });
  }

  void writeInvocation() {
    // GitHub discards the results of an unsuccessful run, so only the notifications and the
    // property `complete` tell that a run was incomplete.
    json.attribute("executionSuccessful", true);
    json.attributeObject("properties",
                         [&] { json.attribute("complete", report.coverage.isComplete()); });
    json.attributeArray("toolExecutionNotifications", [&] {
      if (chosen.size() < report.findings.size())
        json.object([&] { writeNotification(describeOmitted(), "warning"); });
      for (const Problem &problem : report.coverage.problems)
        json.object([&] { writeNotification(problem, "error"); });
      for (const Problem &note : report.coverage.notes)
        json.object([&] { writeNotification(note, "note"); });
    });
  }

  Problem describeOmitted() const {
    Strings counts;
    for (const RuleResult &rule : summary.rules)
      if (const size_t omitted = llvm::count_if(
              rule.findings, [&](const Finding *finding) { return !chosen.contains(finding); }))
        counts.push_back(counted(omitted, "finding") + " of " + rule.rule.id);
    return {.cause = "to stay within GitHub's limits, this file leaves out " + listed(counts),
            .help =
                "the other formats list every finding, and `layerlint baseline` hides known ones"};
  }

  void writeNotification(const Problem &problem, StringRef level) {
    const bool isInRepository = paths.isBelowBase(problem.file);
    std::string text = describeProblem(problem);
    if (!isInRepository && !problem.file.empty())
      text = paths.formatLocation(problem.file, problem.line) + ": " + text;
    json.text("level", level);
    writeMessage("message", problem.help.empty() ? text : text + "\nhelp: " + problem.help);
    if (isInRepository)
      json.attributeArray("locations",
                          [&] { json.object([&] { writeLocation(problem.file, problem.line); }); });
  }

  /// Columns are written only if `finding` is given. They need the file's text, and reading the
  /// file of every step of every route would be slow.
  void writeLocation(StringRef file, unsigned line, const Finding *finding = nullptr) {
    json.attributeObject("physicalLocation", [&] {
      json.attributeObject("artifactLocation",
                           [&] { json.text("uri", uriOfPath(paths.format(file))); });
      if (line == 0)
        return;
      json.attributeObject("region", [&] {
        json.number("startLine", line);
        if (finding == nullptr)
          return;
        json.number("startColumn", sources.utf16Column(file, line, finding->column));
        json.number("endLine", line);
        json.number("endColumn", sources.utf16Column(
                                     file, line, finding->column + std::max(finding->length, 1U)));
      });
    });
  }

  void writeResult(const Finding &finding, size_t ruleIndex) {
    Strings lines = formatter.details(finding, summary.rules[ruleIndex].rule);
    lines.insert(lines.begin(), printable(finding.message));
    json.text("ruleId", finding.rule);
    json.number("ruleIndex", ruleIndex);
    json.text("level", severityOf(finding));
    writeMessage("message", llvm::join(lines, "\n"));
    json.attributeArray("locations", [&] {
      json.object([&] { writeLocation(finding.file, finding.line, &finding); });
    });
    json.attributeObject("partialFingerprints",
                         [&] { json.text("layerlint/v1", finding.fingerprint); });
    if (!finding.chain.empty())
      json.attributeArray("codeFlows", [&] { json.object([&] { writeFlow(finding); }); });
    json.attributeObject("properties", [&] {
      json.text("kind", toString(finding.kind));
      json.text("evidence", toString(finding.evidence));
    });
  }

  /// GitHub rejects a file with a step that has no place. So a step outside the repository, as in a
  /// generated header, gets the place of the line that led there.
  void writeFlow(const Finding &finding) {
    json.attributeArray("threadFlows", [&] {
      json.object([&] {
        json.attributeArray("locations", [&] {
          std::pair<StringRef, unsigned> place{finding.file, finding.line};
          for (const EdgeId id : ArrayRef(finding.chain).take_front(MaxStepsInFlow)) {
            const Edge &edge = report.graph.edge(id);
            if (const StringRef file = report.graph.file(edge.from).name; paths.isBelowBase(file))
              place = {file, edge.line};
            writeStep(edge, place.first, place.second);
          }
        });
      });
    });
  }

  void writeStep(const Edge &edge, StringRef file, unsigned line) {
    json.object([&] {
      json.attributeObject("location", [&] {
        writeLocation(file, line);
        writeMessage("message", paths.format(report.graph.file(edge.from).name) + " " +
                                    toString(edge.kind).str() + "s " +
                                    paths.format(report.graph.file(edge.to).name));
      });
    });
  }

  const Report &report;
  JsonWriter &json;
  RunSummary summary;
  llvm::DenseSet<const Finding *> chosen;
  PathFormatter paths;
  FindingFormatter formatter;
  SourceLineReader sources;
};

} // namespace

void writeSarif(llvm::raw_ostream &out, const Report &report) {
  JsonWriter::document(out, [&](JsonWriter &json) {
    json.object([&] {
      json.text("$schema", SchemaUri);
      json.text("version", "2.1.0");
      json.attributeArray("runs",
                          [&] { json.object([&] { SarifWriter(report, json).writeRun(); }); });
    });
  });
}

} // namespace layerlint::report
