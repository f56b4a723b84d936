// One self-contained page. This file gathers the data; page/common.js describes it, and the
// scripts beside it build the page from that data with no markup in between.
#include "report/Drawing.h"
#include "report/Explanation.h"
#include "report/Formats.h"
#include "report/Hotspots.h"
#include "report/JsonWriter.h"
#include "report/SourceLines.h"
#include "support/Embedded.h"
#include "support/Paths.h"

#include <set>

namespace layerlint::report {
namespace {

constexpr size_t MostHotspots = 10;

/// The files with an arrow worth showing. Outside headers, and what excluded files include, would
/// swamp the project's own structure.
Drawing ownStructure(Drawing all) {
  Drawing own;
  std::vector<uint32_t> numbers(all.nodes.size(), NoId);
  auto numberOf = [&](uint32_t node) {
    if (numbers[node] == NoId) {
      numbers[node] = own.nodes.size();
      own.nodes.push_back(all.nodes[node]);
    }
    return numbers[node];
  };
  for (Drawing::Arrow &arrow : all.arrows) {
    if (arrow.violations.empty() && (all.nodes[arrow.from].kind != FileKind::Project ||
                                     all.nodes[arrow.to].kind == FileKind::Outside))
      continue;
    arrow.from = numberOf(arrow.from);
    arrow.to = numberOf(arrow.to);
    own.arrows.push_back(std::move(arrow));
  }
  return own;
}

class PageData {
public:
  PageData(const Report &report, JsonWriter &json)
      : report(report), graph(report.graph), json(json), outcome(report),
        explainer(graph, {report.folders.root, report.folders.root}, /*listsAll=*/false),
        sources(graph, report.snapshot, report.folders.root) {}

  void write() {
    json.text("project", baseName(report.folders.root));
    json.text("version", report.version);
    json.text("verdict", toString(outcome.verdict));
    json.text("reason", outcome.reason);
    json.text("read", describeInput(report.coverage));
    json.texts("gaps", describeGaps(report.coverage, report.undecided));
    writeEach("problems", report.coverage.problems, &PageData::writeProblem);
    writeEach("notes", report.coverage.notes, &PageData::writeProblem);
    writeEach("rules", outcome.rules, &PageData::writeRule);
    writeEach("findings", report.findings, &PageData::writeFinding);
    writeEach("hotspots", findHotspots(graph, report.findings, MostHotspots),
              &PageData::writeHotspot);
    writeDrawing("groups", drawGroups(graph, report.groups, report.findings));
    writeDrawing("files", ownStructure(drawFiles(graph, report.findings)));
  }

private:
  template <typename Item>
  void writeEach(StringRef key, const std::vector<Item> &items,
                 void (PageData::*writeFields)(const Item &)) {
    json.attributeArray(key, [&] {
      for (const Item &item : items)
        json.object([&] { (this->*writeFields)(item); });
    });
  }

  void writeProblem(const Problem &problem) {
    json.text("place", explainer.pathStyle().at(problem.file, problem.line));
    json.text("cause", describeProblem(problem));
    json.text("help", problem.help);
  }

  void writeRule(const RuleOutcome &rule) {
    json.text("id", rule.rule.id);
    json.text("description", rule.rule.description);
    json.text("why", rule.rule.why);
    json.text("tally", rule.tally());
    const StringRef severity = rule.errors != 0 ? "error" : "warning";
    json.text("severity", rule.findings.empty() ? "" : severity);
  }

  Strings otherPathsOf(const Finding &finding) const {
    std::set<std::string> paths(finding.maps.begin(), finding.maps.end());
    if (finding.target)
      paths.insert(*finding.target);
    for (const EdgeId edge : finding.chain)
      paths.insert(graph.file(graph.edge(edge).from).name);
    for (const Source &source : finding.sources)
      paths.insert(graph.file(source.file).name);
    paths.erase(finding.file);
    return {paths.begin(), paths.end()};
  }

  void writeFinding(const Finding &finding) {
    const RuleSummary &rule = outcome.ruleOf(finding);
    json.text("rule", finding.rule);
    json.text("severity", severityOf(finding));
    json.text("file", finding.file);
    json.number("line", finding.line);
    json.texts("paths", otherPathsOf(finding));
    json.text("why", reasonOf(finding, rule));
    json.text("message", finding.message);
    json.text("help", finding.help);
    json.texts("notes", explainer.notes({&finding}, rule));
    json.text("chainLabel", chainLabel(finding));
    json.attributeBegin("chain");
    json.edgeRows(graph, finding.chain);
    json.attributeEnd();
    std::optional<Excerpt> excerpt;
    if (isQuotable(finding))
      excerpt = sources.excerpt(finding.file, finding.line, finding.column, finding.length);
    json.texts("excerpt",
               excerpt ? Strings{excerpt->before, excerpt->marked, excerpt->after} : Strings{});
  }

  void writeHotspot(const Hotspot &spot) {
    json.edgeFields(graph, spot.edge);
    json.number("files", spot.files);
    json.attribute("findings", llvm::json::Array(spot.findings));
  }

  void writeDrawing(StringRef key, const Drawing &drawing) {
    json.attributeObject(key, [&] {
      json.texts("nodes", drawing.names());
      json.attributeArray("arrows", [&] {
        for (const Drawing::Arrow &arrow : drawing.arrows)

          writeArrow(arrow);
      });
    });
  }

  void writeArrow(const Drawing::Arrow &arrow) {
    json.array([&] {
      for (const size_t number : {size_t{arrow.from}, size_t{arrow.to}, arrow.lines})
        json.value(number);
      for (const size_t finding : arrow.violations)
        json.value(finding);
    });
  }

  const Report &report;
  const IncludeGraph &graph;
  JsonWriter &json;
  Outcome outcome;
  Explainer explainer;
  SourceLines sources;
};

/// JSON with no `<`, so that nothing in it can end its script element or open a comment.
std::string embeddableData(const Report &report) {
  std::string data, safe;
  llvm::raw_string_ostream stream(data);
  JsonWriter json(stream);
  json.object([&] { PageData(report, json).write(); });
  for (const char c : data)
    safe += c == '<' ? StringRef("\\u003c") : StringRef(&c, 1);
  return safe;
}

} // namespace

std::string renderHtml(const Report &report) {
  // The template names its parts as {{data}} or {{file}}. Parts are never searched in turn.
  std::string page;
  StringRef rest = embeddedFile("report/report.html").value_or("");
  while (rest.contains("{{")) {
    const auto [text, tail] = rest.split("{{");
    const auto [part, after] = tail.split("}}");
    page += text;
    page += part == "data" ? embeddableData(report)
                           : embeddedFile("report/" + part.str()).value_or("").str();
    rest = after;
  }
  return page + rest.str();
}

} // namespace layerlint::report
