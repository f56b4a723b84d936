// Formats the result of the `why` command as text and as JSON.
#include "report/DiagnosticPrinter.h"
#include "report/FindingFormatter.h"
#include "report/JsonWriter.h"
#include "support/Words.h"

namespace layerlint {

using namespace report;

std::string renderWhyText(const WhyAnswer &answer, const IncludeGraph &graph,
                          const Snapshot &snapshot, const Folders &folders, bool useColour) {
  std::string text;
  llvm::raw_string_ostream out(text);
  DiagnosticPrinter printer(out, useColour);
  const std::string ends = "from " + answer.from + " to " + answer.to;
  if (answer.cut.empty()) {
    printer.write("there is no route " + ends).endLine();
    return text;
  }

  const PathFormatter paths(folders.root, folders.current);
  const FindingFormatter formatter(graph, paths, /*listsAll=*/true);
  SourceLineReader sources(graph, snapshot, folders.root);
  for (const auto &[id, route] : llvm::zip(answer.cut, answer.routes)) {
    const Edge &edge = graph.edge(id);
    printer.headline(formatter.locationOf(id) + ":" + std::to_string(edge.column), "cut",
                     "the " + toString(edge.kind).str() + " of " +
                         paths.format(graph.file(edge.to).name));
    if (const std::optional<SourceExcerpt> excerpt =
            sources.excerpt(graph.file(edge.from).name, edge.line, edge.column, edge.length))
      printer.sourceLine(edge.line, *excerpt, TextStyle::Note);
    printer.detail("route", formatter.routeSteps(route));
    if (llvm::any_of(route, [&](EdgeId e) { return graph.edge(e).evidence == Evidence::Inactive; }))
      for (const std::string &note : formatter.evidenceNotes(route, Evidence::Inactive))
        printer.detail("note", note);
    printer.blankLine();
  }
  const std::string lines =
      answer.cut.size() == 1 ? "this line" : "these " + counted(answer.cut.size(), "line");
  printer.write("removing " + lines + " cuts every route " + ends, TextStyle::Bold).endLine();
  return text;
}

std::string renderWhyJson(const WhyAnswer &answer, const IncludeGraph &graph) {
  return JsonWriter::document([&](JsonWriter &json) {
    json.object([&] {
      json.number("version", 1);
      json.attributeArray("routes", [&] {
        for (const Route &route : answer.routes)
          json.edgeRows(graph, route);
      });
      json.attributeBegin("cut");
      json.edgeRows(graph, answer.cut);
      json.attributeEnd();
    });
  });
}

} // namespace layerlint
