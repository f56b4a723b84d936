#include "change/diff/DiffFormats.h"
#include "report/Formats.h"

namespace layerlint {
namespace {

using report::JsonWriter;

void writeDependencies(JsonWriter &json, StringRef key, const DiffSide &side) {
  json.attributeArray(key, [&] {
    for (const ChangedDependency &dependency : side.dependencies)
      json.object([&] {
        json.text("from", dependency.from);
        json.text("to", dependency.to);
        json.attributeBegin("lines");
        json.edgeRows(side.scan.graph, dependency.lines);
        json.attributeEnd();
      });
  });
}

void writeDiffFields(JsonWriter &json, const RevisionDiff &diff) {
  json.number("version", 1);
  json.text("base", diff.baseCommit);
  json.attributeObject("dependencies", [&] {
    writeDependencies(json, "added", diff.added);
    writeDependencies(json, "removed", diff.removed);
  });
  json.attributeObject("findings", [&] {
    report::writeFindings(json, "new", diff.added.scan.graph, diff.added.findings);
    report::writeFindings(json, "fixed", diff.removed.scan.graph, diff.removed.findings);
  });
  json.attributeObject("baseline", [&] {
    json.number("added", diff.added.baselineEntries);
    json.number("removed", diff.removed.baselineEntries);
  });
  json.attributeObject("cost", [&] {
    json.number("before", diff.cost.before);
    json.number("after", diff.cost.after);
  });
  json.texts("ungrouped", diff.ungroupedFolders);
  json.attribute("complete",
                 diff.added.scan.coverage.isComplete() && diff.removed.scan.coverage.isComplete());
}

} // namespace

std::string renderDiffJson(const RevisionDiff &diff) {
  return JsonWriter::document(
      [&](JsonWriter &json) { json.object([&] { writeDiffFields(json, diff); }); });
}

} // namespace layerlint
