// One self-contained page. This file gathers the data; page/report.js, whose typedefs describe it,
// builds the page from that data with no markup in between.
#include "report/Drawing.h"
#include "report/Explanation.h"
#include "report/Formats.h"
#include "report/JsonWriter.h"
#include "report/SourceLines.h"
#include "support/Embedded.h"
#include "support/Paths.h"

#include <map>
#include <set>

namespace layerlint::report {
namespace {

/// A line that routes to findings run through.
struct Hotspot {
  EdgeId edge = 0;
  size_t files = 0;
  std::vector<size_t> findings;
};

/// The lines that the most files depend on for their violation.
std::vector<Hotspot> findHotspots(ArrayRef<Finding> findings) {
  constexpr size_t Most = 10;
  std::map<EdgeId, Hotspot> spots;
  std::map<EdgeId, std::set<FileId>> sourcesThrough;
  for (const auto &[index, finding] : llvm::enumerate(findings)) {
    if (finding.edge == NoId || finding.kind == FindingKind::Acyclic || isHousekeeping(finding))
      continue;
    std::set<EdgeId> lines{finding.edge};
    for (const Source &source : finding.sources)
      for (const EdgeId edge : source.route) {
        sourcesThrough[edge].insert(source.file);
        lines.insert(edge);
      }
    for (const EdgeId edge : lines)
      spots[edge].findings.push_back(index);
    spots[finding.edge].files = std::max(spots[finding.edge].files, finding.affected);
  }

  std::vector<Hotspot> ranked;
  for (auto &[edge, spot] : spots) {
    spot.edge = edge;
    spot.files = std::max(spot.files, sourcesThrough[edge].size());
    if (spot.files > 1)
      ranked.push_back(std::move(spot));
  }
  std::ranges::stable_sort(ranked, std::greater(), &Hotspot::files);
  ranked.resize(std::min(ranked.size(), Most));
  return ranked;
}

class PageData {
public:
  PageData(const Report &report, JsonWriter &json)
      : report(report), graph(report.graph), json(json), outcome(report),
        explainer(graph, {report.folders.root, report.folders.root}, /*listsAll=*/false),
        sources(graph, report.view, report.folders.root) {}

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
    writeEach("hotspots", findHotspots(report.findings), &PageData::writeHotspot);
    writeDrawing("groups", drawGroups(graph, report.groups, report.findings));
    writeDrawing("files", drawFiles(graph, report.findings));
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
    json.attributeArray("findings", [&] {
      for (const Finding *finding : rule.findings)
        json.object([&] { writeFinding(*finding, rule.rule); });
    });
  }

  void writeFinding(const Finding &finding, const RuleSummary &rule) {
    json.number("id", &finding - report.findings.data());
    json.text("rule", finding.rule);
    json.text("severity", severityOf(finding));
    json.text("file", finding.file);
    json.number("line", finding.line);
    json.text("target", finding.target.value_or(""));
    json.text("evidence", toString(finding.evidence));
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
      Strings names;
      for (const Drawing::Node &node : drawing.nodes)
        names.push_back(node.name);
      json.texts("nodes", names);
      json.attributeArray("arrows", [&] {
        for (const Drawing::Arrow &arrow : drawing.arrows)
          if (isWorthShowing(arrow, drawing))
            writeArrow(arrow);
      });
    });
  }

  /// Outside headers, and what excluded files include, would swamp the project's own structure.
  static bool isWorthShowing(const Drawing::Arrow &arrow, const Drawing &drawing) {
    return !arrow.violations.empty() || (drawing.nodes[arrow.from].kind == FileKind::Project &&
                                         drawing.nodes[arrow.to].kind != FileKind::Outside);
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
