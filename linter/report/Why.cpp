// The answer of `why`, for people and for scripts.
#include "report/Console.h"
#include "report/Explanation.h"
#include "report/JsonWriter.h"
#include "support/Words.h"

namespace layerlint {

using namespace report;

std::string renderWhyText(const WhyAnswer &answer, const IncludeGraph &graph,
                          const Snapshot &snapshot, const Folders &folders, bool useColour) {
  Console console(useColour);
  const std::string ends = "from " + answer.from + " to " + answer.to;
  if (answer.cut.empty()) {
    console.write("there is no route " + ends).endLine();
    return console.take();
  }

  const PathStyle paths(folders.root, folders.current);
  const Explainer explainer(graph, paths, /*listsAll=*/true);
  SourceLines sources(graph, snapshot, folders.root);
  for (const auto &[id, route] : llvm::zip(answer.cut, answer.routes)) {
    const Edge &edge = graph.edge(id);
    console.headline(explainer.placeOf(id) + ":" + std::to_string(edge.column), "cut",
                     "the include of " + paths.of(graph.file(edge.to).name));
    if (const std::optional<Excerpt> excerpt =
            sources.excerpt(graph.file(edge.from).name, edge.line, edge.column, edge.length))
      console.quote(edge.line, *excerpt, Tone::Aside);
    console.detail("route", explainer.steps(route));
    if (llvm::any_of(route, [&](EdgeId e) { return graph.edge(e).evidence == Evidence::Inactive; }))
      for (const std::string &note : explainer.evidenceNotes(route, Evidence::Inactive))
        console.detail("note", note);
    console.separate();
  }
  const std::string lines =
      answer.cut.size() == 1 ? "this line" : "these " + counted(answer.cut.size(), "line");
  console.write("removing " + lines + " cuts every route " + ends, Tone::Strong).endLine();
  return console.take();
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
