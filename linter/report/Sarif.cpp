// SARIF 2.1.0, with the extra properties that GitHub code scanning demands.
#include "report/Explanation.h"
#include "report/Formats.h"
#include "report/JsonWriter.h"
#include "report/SourceLines.h"
#include "support/Words.h"

#include <llvm/ADT/StringExtras.h>

namespace layerlint::report {
namespace {

constexpr StringRef SchemaUri =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

std::string percentEncoded(StringRef path) {
  std::string uri;
  for (const char c : path) {
    if (llvm::isAlnum(c) || StringRef("-._~/").contains(c))
      uri += c;
    else
      uri += "%" + llvm::toHex(StringRef(&c, 1));
  }
  return uri;
}

/// In a SARIF message, `[text](target)` is a link and `{0}` a placeholder. Text with neither is
/// left alone, as many viewers would show the escapes.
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

class SarifWriter {
public:
  SarifWriter(const Report &report, JsonWriter &json)
      : report(report), json(json), outcome(report),
        paths(report.folders.root, report.folders.repository),
        explainer(report.graph, paths, /*listsAll=*/false),
        sources(report.graph, report.snapshot, report.folders.root) {}

  void writeRun() {
    json.attributeObject("tool", [&] { json.attributeObject("driver", [&] { writeDriver(); }); });
    json.attributeArray("invocations", [&] { json.object([&] { writeInvocation(); }); });
    json.text("columnKind", "utf16CodeUnits");
    json.attributeArray("results", [&] {
      for (size_t index = 0; index < outcome.rules.size(); ++index)
        for (const Finding *finding : outcome.rules[index].findings)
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
      for (const RuleOutcome &rule : outcome.rules)
        json.object([&] { writeRule(rule.rule); });
    });
  }

  void writeRule(const RuleSummary &rule) {
    const std::string &demand = rule.description.empty() ? rule.id : rule.description;
    json.text("id", rule.id);
    writeMessage("shortDescription", demand);
    writeMessage("fullDescription", rule.why.empty() ? demand : rule.why);
    writeMessage("help", rule.why.empty() ? demand : demand + "\n" + rule.why);
    json.attributeObject("defaultConfiguration",
                         [&] { json.text("level", rule.isWarning ? "warning" : "error"); });
  }

  void writeInvocation() {
    json.attribute("executionSuccessful", report.coverage.isComplete());
    json.attributeArray("toolExecutionNotifications", [&] {
      for (const Problem &problem : report.coverage.problems)
        json.object([&] { writeNotification(problem, "error"); });
      for (const Problem &note : report.coverage.notes)
        json.object([&] { writeNotification(note, "note"); });
    });
  }

  void writeNotification(const Problem &problem, StringRef level) {
    const bool isVisible = paths.isVisible(problem.file);
    std::string text = describeProblem(problem);
    if (!isVisible && !problem.file.empty())
      text = paths.at(problem.file, problem.line) + ": " + text;
    json.text("level", level);
    writeMessage("message", problem.help.empty() ? text : text + "\nhelp: " + problem.help);
    if (isVisible)
      json.attributeArray("locations",
                          [&] { json.object([&] { writePlace(problem.file, problem.line); }); });
  }

  /// A region with columns only for `exact`: route steps would each have to read their file.
  void writePlace(StringRef file, unsigned line, const Finding *exact = nullptr) {
    json.attributeObject("physicalLocation", [&] {
      json.attributeObject("artifactLocation",
                           [&] { json.text("uri", percentEncoded(paths.of(file))); });
      if (line == 0)
        return;
      json.attributeObject("region", [&] {
        json.number("startLine", line);
        if (exact == nullptr)
          return;
        json.number("startColumn", sources.utf16Column(file, line, exact->column));
        json.number("endLine", line);
        json.number("endColumn",
                    sources.utf16Column(file, line, exact->column + std::max(exact->length, 1U)));
      });
    });
  }

  void writeResult(const Finding &finding, size_t ruleIndex) {
    Strings lines = explainer.details({&finding}, outcome.rules[ruleIndex].rule);
    lines.insert(lines.begin(), printable(finding.message));
    json.text("ruleId", finding.rule);
    json.number("ruleIndex", ruleIndex);
    json.text("level", severityOf(finding));
    writeMessage("message", llvm::join(lines, "\n"));
    json.attributeArray("locations", [&] {
      json.object([&] { writePlace(finding.file, finding.line, &finding); });
    });
    json.attributeObject("partialFingerprints",
                         [&] { json.text("layerlint/v1", finding.fingerprint); });
    if (!finding.chain.empty())
      json.attributeArray("codeFlows", [&] { json.object([&] { writeFlow(finding.chain); }); });
    json.attributeObject("properties", [&] {
      json.text("kind", toString(finding.kind));
      json.text("evidence", toString(finding.evidence));
    });
  }

  void writeFlow(ArrayRef<EdgeId> route) {
    json.attributeArray("threadFlows", [&] {
      json.object([&] {
        json.attributeArray("locations", [&] {
          for (const EdgeId edge : route)
            writeStep(report.graph.edge(edge));
        });
      });
    });
  }

  void writeStep(const Edge &edge) {
    const std::string &file = report.graph.file(edge.from).name;
    json.object([&] {
      json.attributeObject("location", [&] {
        if (paths.isVisible(file))
          writePlace(file, edge.line);
        writeMessage("message",
                     paths.of(file) + " includes " + paths.of(report.graph.file(edge.to).name));
      });
    });
  }

  const Report &report;
  JsonWriter &json;
  Outcome outcome;
  PathStyle paths;
  Explainer explainer;
  SourceLines sources;
};

} // namespace

std::string renderSarif(const Report &report) {
  return JsonWriter::document([&](JsonWriter &json) {
    json.object([&] {
      json.text("$schema", SchemaUri);
      json.text("version", "2.1.0");
      json.attributeArray("runs",
                          [&] { json.object([&] { SarifWriter(report, json).writeRun(); }); });
    });
  });
}

} // namespace layerlint::report
