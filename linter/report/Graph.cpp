// The output of the `graph` command. JSON is written here, DOT and Mermaid in their own files.
#include "report/GraphDrawing.h"
#include "report/JsonWriter.h"
#include "report/Report.h"

namespace layerlint {
namespace {

using namespace report;

void writeFileEdges(JsonWriter &json, const IncludeGraph &graph, const llvm::BitVector *part) {
  json.attributeArray("edges", [&] {
    for (const EdgeId edge : graph.edgeIds())
      if (touches(graph.edge(edge), part))
        json.row([&](JsonWriter &row) {
          row.edgeFields(graph, edge);
          row.text("evidence", toString(graph.edge(edge).evidence));
          row.attribute("guessed", graph.edge(edge).isGuessed);
          row.text("kind", toString(graph.edge(edge).kind));
        });
  });
}

void writeGroupEdges(JsonWriter &json, const GraphDrawing &drawing) {
  const Strings names = drawing.names();
  json.texts("groups", names);
  json.attributeArray("edges", [&] {
    for (const GraphDrawing::Arrow &arrow : drawing.arrows)
      json.row([&](JsonWriter &row) {
        row.text("from", names[arrow.from]);
        row.text("to", names[arrow.to]);
        row.number("lines", arrow.lines);
        row.text("evidence", toString(arrow.evidence));
      });
  });
}

} // namespace

std::string renderGraph(const IncludeGraph &graph, GraphFormat format,
                        std::optional<ArrayRef<Group>> groups, ArrayRef<Finding> findings,
                        const llvm::BitVector *part) {
  if (format == GraphFormat::Json)
    return JsonWriter::document([&](JsonWriter &json) {
      json.object([&] {
        json.number("version", 1);
        if (groups)
          writeGroupEdges(json, drawGroups(graph, *groups, {}, part));
        else
          writeFileEdges(json, graph, part);
      });
    });
  const GraphDrawing drawing =
      groups ? drawGroups(graph, *groups, findings, part) : drawFiles(graph, findings, part);
  return format == GraphFormat::Dot ? renderDot(drawing) : renderMermaid(drawing);
}

} // namespace layerlint
