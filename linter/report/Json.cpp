// The report for scripts. docs/output.md lists its fields, which only ever grow.
#include "report/Explanation.h"
#include "report/Formats.h"
#include "report/JsonWriter.h"
#include "report/Outcome.h"
#include "support/Words.h"

namespace layerlint::report {
namespace {

/// Text gives the conditions in notes; here they have no other place.
std::string messageWithConditions(const IncludeGraph &graph, const Finding &finding) {
  Strings conditions;
  for (const EdgeId edge : linesOf(finding))
    if (finding.evidence == Evidence::Inactive && graph.edge(edge).isConditional())
      conditions.push_back(graph.edge(edge).condition);
  return finding.message + (conditions.empty() ? "" : " (under " + listed(conditions) + ")");
}

void writeFinding(JsonWriter &json, const IncludeGraph &graph, const Finding &finding) {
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
  json.text("evidence", toString(finding.evidence));
  json.text("message", messageWithConditions(graph, finding));
  json.text("fingerprint", finding.fingerprint);
  json.number("affected", finding.affected);

  Strings sources;
  for (const Source &source : finding.sources)
    sources.push_back(graph.file(source.file).name);
  json.texts("sources", sources);
  json.attributeBegin("chain");
  json.edgeRows(graph, finding.chain);
  json.attributeEnd();
  json.texts("maps", finding.maps);
  json.texts("notes", finding.notes);
  json.text("help", finding.help);
}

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

void writeReport(JsonWriter &json, const Report &report) {
  const Coverage &coverage = report.coverage;
  const Outcome outcome(report);
  json.number("version", 1);
  json.attributeArray("findings", [&] {
    for (const Finding &finding : report.findings)
      json.object([&] { writeFinding(json, report.graph, finding); });
  });
  writeProblems(json, "problems", coverage.problems);
  writeProblems(json, "notes", coverage.notes);
  writeProblems(json, "unfollowed", coverage.unfollowed);
  writeProblems(json, "undecided", report.undecided);
  json.attributeObject("suppressed", [&] {
    json.number("baseline", outcome.baselined);
    json.number("waived", outcome.waived);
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

std::string renderJson(const Report &report) {
  return JsonWriter::document(
      [&](JsonWriter &json) { json.object([&] { writeReport(json, report); }); });
}

} // namespace layerlint::report
