// Writes the HTML report, a single self-contained page. This file only embeds the results as JSON,
// whose types are in page/common.js. The scripts in page/ build the page's elements from it.
#include "report/CostReport.h"
#include "report/CycleText.h"
#include "report/FindingFormatter.h"
#include "report/Formats.h"
#include "report/GraphDrawing.h"
#include "report/Hotspots.h"
#include "report/JsonWriter.h"
#include "report/SourceLineReader.h"
#include "support/Embedded.h"
#include "support/Encoding.h"
#include "support/Paths.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringExtras.h>

#include <set>

namespace layerlint::report {
namespace {

constexpr size_t MaxHotspots = 10;

/// Drops the arrows that end at an outside header or start outside the project's own files, unless
/// they have a violation. They are so many that they would hide the project's structure.
GraphDrawing keepProjectArrows(GraphDrawing all) {
  GraphDrawing own;
  std::vector<uint32_t> numbers(all.nodes.size(), NoId);
  auto numberOf = [&](uint32_t node) {
    if (numbers[node] == NoId) {
      numbers[node] = own.nodes.size();
      own.nodes.push_back(all.nodes[node]);
    }
    return numbers[node];
  };
  for (GraphDrawing::Arrow &arrow : all.arrows) {
    if (arrow.violations.empty() && (all.nodes[arrow.from].kind != FileKind::Project ||
                                     all.nodes[arrow.to].kind == FileKind::Outside))
      continue;
    arrow.from = numberOf(arrow.from);
    arrow.to = numberOf(arrow.to);
    own.arrows.push_back(std::move(arrow));
  }
  return own;
}

/// Writes the JSON data that the HTML page's scripts display.
class PageDataWriter {
public:
  PageDataWriter(const Report &report, JsonWriter &json)
      : report(report), graph(report.graph), json(json), summary(report),
        formatter(graph, {report.folders.root, report.folders.root}, /*listsAll=*/false),
        sources(graph, report.snapshot, report.folders.root) {}

  void write() {
    json.text("project", baseName(report.folders.root));
    json.text("version", report.version);
    json.text("verdict", toString(summary.verdict));
    json.text("reason", summary.reason);
    json.text("read", describeInput(report.coverage));
    json.texts("unchecked", describeUnchecked(report.coverage, report.undecided));
    writeEach("problems", report.coverage.problems, &PageDataWriter::writeProblem);
    writeEach("notes", report.coverage.notes, &PageDataWriter::writeProblem);
    writeEach("rules", summary.rules, &PageDataWriter::writeRule);
    writeEach("findings", report.findings, &PageDataWriter::writeFinding);
    writeSourceLists();
    writeEach("cycles", cycleGroups(), &PageDataWriter::writeCycleGroup);
    writeEach("hotspots", findHotspots(graph, report.findings, MaxHotspots),
              &PageDataWriter::writeHotspot);
    if (report.cost != nullptr)
      json.attributeObject("cost", [&] { writeCostForPage(json, *report.cost); });
    writeDrawing("groups", drawGroups(graph, report.groups, report.findings));
    writeDrawing("files", keepProjectArrows(drawFiles(graph, report.findings)));
  }

private:
  template <typename Item>
  void writeEach(StringRef key, const std::vector<Item> &items,
                 void (PageDataWriter::*writeFields)(const Item &)) {
    json.attributeArray(key, [&] {
      for (const Item &item : items)
        json.object([&] { (this->*writeFields)(item); });
    });
  }

  void writeProblem(const Problem &problem) {
    json.text("location", formatter.pathFormatter().formatLocation(problem.file, problem.line));
    json.text("cause", describeProblem(problem));
    json.text("help", problem.help);
  }

  void writeRule(const RuleResult &rule) {
    json.text("id", rule.rule.id);
    json.text("description", rule.rule.description);
    json.text("why", rule.rule.why);
    json.text("counts", rule.describeCounts());
    const StringRef severity = rule.errors != 0 ? "error" : "warning";
    json.text("severity", rule.findings.empty() ? "" : severity);
  }

  Strings otherPathsOf(const Finding &finding) const {
    std::set<std::string> paths(finding.drift.maps.begin(), finding.drift.maps.end());
    if (finding.target)
      paths.insert(*finding.target);
    for (const EdgeId edge : finding.chain)
      paths.insert(graph.file(graph.edge(edge).from).name);
    paths.erase(finding.file);
    return {paths.begin(), paths.end()};
  }

  void writeFinding(const Finding &finding) {
    const RuleSummary &rule = summary.ruleOf(finding);
    json.text("rule", finding.rule);
    json.text("severity", severityOf(finding));
    json.text("file", finding.file);
    json.number("line", finding.line);
    json.texts("paths", otherPathsOf(finding));
    const auto list = sourceLists.insert({finding.origins.begin(), &finding.origins}).first;
    json.number("sourceList", list - sourceLists.begin());
    json.text("why", ruleReasonFor(finding, rule));
    json.text("message", finding.message);
    json.text("help", finding.help);
    json.texts("notes", formatter.notes({&finding}, rule));
    json.text("chainLabel", chainLabel(finding));
    json.attributeBegin("chain");
    json.edgeRows(graph, finding.chain);
    json.attributeEnd();
    std::optional<SourceExcerpt> excerpt;
    if (hasLineToQuote(finding))
      excerpt = sources.excerpt(finding.file, finding.line, finding.column, finding.length);
    json.texts("excerpt",
               excerpt ? Strings{excerpt->before, excerpt->marked, excerpt->after} : Strings{});
  }

  void writeSourceLists() {
    json.attributeArray("sourceLists", [&] {
      for (const OriginList *list : llvm::make_second_range(sourceLists))
        json.array([&] {
          for (const Origin &source : *list)
            json.value(toUtf8(graph.file(source.file).name));
        });
    });
  }

  /// A cycle group, and the index in the report of each of its findings, by edge.
  using CycleGroup = std::pair<const CycleSummary *, llvm::DenseMap<EdgeId, size_t>>;

  /// The cycle groups that have a cut, the one with the most lines first.
  std::vector<CycleGroup> cycleGroups() const {
    llvm::MapVector<const CycleSummary *, llvm::DenseMap<EdgeId, size_t>> groups;
    for (const auto &[index, finding] : llvm::enumerate(report.findings))
      if (finding.cycle.summary && finding.cycle.summary->cutLineCount != 0)
        groups[finding.cycle.summary.get()][finding.edge] = index;
    std::vector<CycleGroup> sorted(groups.begin(), groups.end());
    std::ranges::stable_sort(sorted, std::greater(),
                             [](const CycleGroup &g) { return g.first->lineCount; });
    return sorted;
  }

  void writeCycleGroup(const CycleGroup &group) {
    const auto &[cycles, indices] = group;
    json.text("rule", report.findings[indices.begin()->second].rule);
    json.text("cut", describeCut(*cycles));
    json.attributeArray("pairs", [&] {
      for (const CycleSummary::Pair &pair : cycles->pairs)
        json.object([&] { writeCyclePair(pair, indices); });
    });
  }

  void writeCyclePair(const CycleSummary::Pair &pair,
                      const llvm::DenseMap<EdgeId, size_t> &indices) {
    json.text("from", pair.from);
    json.text("to", pair.to);
    json.text("counts", describeLineCounts(pair));
    json.attribute("inCut", pair.isInCut);
    json.attributeArray("findings", [&] {
      for (const EdgeId edge : pair.lines)
        if (const auto index = indices.find(edge); index != indices.end())
          json.value(index->second);
    });
  }

  void writeHotspot(const Hotspot &hotspot) {
    json.edgeFields(graph, hotspot.edge);
    json.number("files", hotspot.files);
    json.attribute("findings", llvm::json::Array(hotspot.findings));
  }

  void writeDrawing(StringRef key, const GraphDrawing &drawing) {
    json.attributeObject(key, [&] {
      json.texts("nodes", drawing.names());
      json.attributeArray("arrows", [&] {
        for (const GraphDrawing::Arrow &arrow : drawing.arrows)
          writeArrow(arrow);
      });
    });
  }

  void writeArrow(const GraphDrawing::Arrow &arrow) {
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
  RunSummary summary;
  FindingFormatter formatter;
  SourceLineReader sources;
  /// Thousands of findings can share one list of sources, which the page then holds only once.
  llvm::MapVector<const Origin *, const OriginList *> sourceLists;
};

/// A stream that writes each `<` as a JSON escape. JSON that passes through it can be put in a
/// script element, because it cannot contain `</script>` or `<!--`.
class ScriptSafeStream : public llvm::raw_ostream {
public:
  explicit ScriptSafeStream(llvm::raw_ostream &out) : raw_ostream(/*unbuffered=*/true), out(out) {}

private:
  void write_impl(const char *data, size_t size) override {
    llvm::interleave(llvm::split(StringRef(data, size), '<'), out, "\\u003c");
  }
  uint64_t current_pos() const override { return out.tell(); }

  llvm::raw_ostream &out;
};

void writePageData(llvm::raw_ostream &out, const Report &report) {
  ScriptSafeStream stream(out);
  JsonWriter json(stream);
  json.object([&] { PageDataWriter(report, json).write(); });
}

} // namespace

void writeHtml(llvm::raw_ostream &out, const Report &report) {
  // The template has the placeholders {{data}} and {{file name}}. Inserted text is not searched for
  // placeholders, so a file name in the data cannot act as one.
  StringRef rest = embeddedFile("report/report.html").value_or("");
  while (rest.contains("{{")) {
    const auto [text, tail] = rest.split("{{");
    const auto [placeholder, after] = tail.split("}}");
    out << text;
    if (placeholder == "data")
      writePageData(out, report);
    else
      out << embeddedFile("report/" + placeholder.str()).value_or("");
    rest = after;
  }
  out << rest;
}

} // namespace layerlint::report
