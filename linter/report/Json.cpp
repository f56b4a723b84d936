// Writes the JSON report. docs/output.md lists its fields, which may be added to but never removed.
#include "findings/Guesses.h"
#include "report/FindingFormatter.h"
#include "report/Formats.h"
#include "report/JsonWriter.h"
#include "report/RunSummary.h"
#include "support/Words.h"

namespace layerlint::report {
namespace {

/// Appends the `#if` conditions of an inactive finding to its message. The text report prints them
/// as notes, but JSON has no field for them.
std::string messageWithConditions(const IncludeGraph &graph, const Finding &finding) {
  Strings conditions;
  for (const EdgeId edge : edgesOf(finding))
    if (finding.evidence == Evidence::Inactive && graph.edge(edge).isConditional())
      conditions.emplace_back(graph.edge(edge).condition);
  return finding.message + (conditions.empty() ? "" : " (under " + listed(conditions) + ")");
}

void writeReportFields(JsonWriter &json, const Report &report) {
  const Coverage &coverage = report.coverage;
  const RunSummary summary(report);
  json.number("version", 1);
  writeFindings(json, "findings", report.graph, report.findings);
  writeProblems(json, "problems", coverage.problems);
  writeProblems(json, "notes", coverage.notes);
  writeProblems(json, "unfollowed", coverage.unfollowedAsProblems());
  writeProblems(json, "undecided", report.undecided);
  json.attributeObject("suppressed", [&] {
    json.number("baseline", summary.baselined);
    json.number("waived", summary.waived);
  });
  json.attributeObject("coverage", [&] {
    json.number("commands", coverage.commands);
    json.number("failed", coverage.failed);
    json.number("skipped", coverage.skipped);
    json.number("unresolved", coverage.unresolved);
    json.number("maps", coverage.maps);
  });
}

} // namespace

void writeProblems(JsonWriter &json, StringRef key, ArrayRef<Problem> problems) {
  json.attributeArray(key, [&] {
    for (const Problem &problem : problems)
      json.object([&] {
        json.text("file", problem.file);
        json.number("line", problem.line);
        json.text("cause", problem.cause);
        json.text("help", problem.help);
        json.number("count", problem.count);
      });
  });
}

void writeFindings(JsonWriter &json, StringRef key, const IncludeGraph &graph,
                   ArrayRef<Finding> findings) {
  json.attributeArray(key, [&] {
    for (const Finding &finding : findings)
      json.object([&] { writeFindingFields(json, graph, finding); });
  });
}

void writeFindingFields(JsonWriter &json, const IncludeGraph &graph, const Finding &finding) {
  json.text("rule", finding.rule);
  json.text("kind", toString(finding.kind));
  json.text("severity", severityOf(finding));
  json.text("file", finding.file);
  json.number("line", finding.line);
  json.number("column", finding.column);
  if (finding.target)
    json.text("target", *finding.target);
  else
    json.attribute("target", nullptr);
  if (!finding.link.fromTarget.empty()) {
    json.text("from_target", finding.link.fromTarget);
    json.text("to_target", finding.link.toTarget);
  }
  json.text("evidence", toString(finding.evidence));
  json.attribute("guessed", restsOnGuess(graph, finding));
  json.text("message", messageWithConditions(graph, finding));
  json.text("fingerprint", finding.fingerprint);
  json.number("affected", finding.affected->size());

  Strings sources;
  for (const Origin &source : finding.origins)
    sources.push_back(graph.file(source.file).name);
  json.texts("sources", sources);
  json.attributeBegin("chain");
  json.edgeRows(graph, finding.chain);
  json.attributeEnd();
  if (finding.kind == FindingKind::Acyclic)
    json.attribute("in_cut", finding.cycle.isInCut);
  json.texts("maps", finding.drift.maps);
  json.texts("notes", finding.notes);
  json.text("help", finding.help);
}

void writeJson(llvm::raw_ostream &out, const Report &report) {
  JsonWriter::document(
      out, [&](JsonWriter &json) { json.object([&] { writeReportFields(json, report); }); });
}

} // namespace layerlint::report
