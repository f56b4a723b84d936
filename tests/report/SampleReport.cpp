#include "tests/report/SampleReport.h"

#include "graph/GraphBuilder.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace layerlint::test {
namespace {

IncludeGraph writeAndBuild(const Project &project, const std::vector<SampleLine> &lines) {
  GraphBuilder builder;
  std::map<std::string, std::string> contents;
  auto idOf = [&](StringRef name) {
    if (name.starts_with("<"))
      return builder.addLeaf(name.drop_front().drop_back());
    const FileKind kind = name.starts_with("vendor/") ? FileKind::Excluded : FileKind::Project;
    return builder.addFile({.name = name.str(), .path = project.path(name), .kind = kind});
  };
  for (const auto &[file, target, condition] : lines) {
    std::string &content = contents[file];
    content += includes({target});
    builder.addEdge({.from = idOf(file),
                     .to = idOf(target),
                     .line = unsigned(llvm::count(content, '\n')),
                     .column = 10,
                     .length = unsigned(target.size() + (target.starts_with('<') ? 0 : 2)),
                     .evidence = condition.empty() ? Evidence::Active : Evidence::Inactive,
                     .spelling = StringRef(target).trim("<>"),
                     .condition = condition});
  }
  project.write(contents);
  return builder.finish();
}

} // namespace

SampleReport::SampleReport(const std::vector<SampleLine> &lines)
    : graph(writeAndBuild(project, lines)),
      report{.graph = graph,
             .snapshot = snapshot,
             .folders = {project.root(), project.root(), project.root()},
             .version = "1.2.3",
             .coverage = {.commands = 1, .files = graph.files().size()}} {}

EdgeId SampleReport::edge(StringRef file, StringRef target) const {
  for (const EdgeId id : graph.edgesFrom(graph.find(file).value()))
    if (graph.file(graph.edge(id).to).name == target)
      return id;
  throw std::invalid_argument((file + " does not include " + target).str());
}

Route SampleReport::route(const Strings &files) const {
  Route edges;
  for (size_t i = 1; i < files.size(); ++i)
    edges.push_back(edge(files[i - 1], files[i]));
  return edges;
}

Finding &SampleReport::addFinding(StringRef rule, const Strings &files, FindingKind kind) {
  if (llvm::none_of(report.rules, [&](const RuleSummary &known) { return known.id == rule; }))
    report.rules.push_back({.id = rule.str(), .description = "what " + rule.str() + " demands"});
  Finding finding = Finding::at(graph, route(files).back(), kind);
  finding.rule = rule;
  finding.message = "may not reach " + files.back();
  finding.fingerprint = "print" + std::to_string(report.findings.size());
  finding.chain = route(files);
  for (const EdgeId id : finding.chain)
    finding.evidence = std::max(finding.evidence, graph.edge(id).evidence);
  addSource(finding, files);
  return report.findings.emplace_back(std::move(finding));
}

Finding &SampleReport::addCycle(const Strings &files, uint32_t set) {
  Finding &finding = addFinding("cycles", {files[0], files[1]}, FindingKind::Acyclic);
  finding.message = "a cycle";
  finding.chain = route(files);
  finding.cycle.group = set;
  return finding;
}

void SampleReport::addSource(Finding &finding, const Strings &files) const {
  std::vector<Origin> sources(finding.origins.begin(), finding.origins.end());
  sources.push_back({*graph.find(files.front()), finding.evidence, false, route(files)});
  finding.origins = std::move(sources);
  finding.affected = std::vector<FileId>(finding.affected->size() + 1);
}

void SampleReport::addGroup(StringRef name, StringRef prefix) {
  Group group{name.str(), {}};
  for (const Endpoint &endpoint : graph.endpoints())
    group.members.push_back(StringRef(graph.file(endpoint.file).name).starts_with(prefix));
  report.groups.push_back(std::move(group));
}

std::string SampleReport::messages() const {
  const std::string all = text();
  return all.substr(0, all.rfind("\n\n") + 1);
}

RouteSample::RouteSample() : SampleReport({{"ui/a.cpp", "mid/m.h"}, {"mid/m.h", "db/d.h"}}) {
  addFinding("no-db", {"ui/a.cpp", "mid/m.h", "db/d.h"}).help = "ask the service";
  report.rules.front().why = "Screens know no SQL.";
}

UserTextSample::UserTextSample(const std::string &text)
    : SampleReport({{"ui/" + text, "db/d.h", text}}) {
  Finding &finding = addFinding(text, {"ui/" + text, "db/d.h"});
  finding.message = finding.help = text;
  finding.notes = finding.drift.maps = {text};
  report.rules.front().why = text;
  report.coverage.problems = report.coverage.notes = {{"ui/" + text, 1, text, text}};
  addGroup(text, "ui/");
  addGroup("db", "db/");
}

std::string valueAt(StringRef json, StringRef path) {
  Expected<llvm::json::Value> document = llvm::json::parse(json);
  if (!document)
    return "invalid: " + llvm::toString(document.takeError());
  const llvm::json::Value *value = &*document;
  for (const StringRef step : llvm::split(path, '/')) {
    size_t index = 0;
    if (const llvm::json::Object *object = value->getAsObject())
      value = object->get(step);
    else if (value->getAsArray() != nullptr && llvm::to_integer(step, index) &&
             index < value->getAsArray()->size())
      value = &(*value->getAsArray())[index];
    else
      value = nullptr;
    if (value == nullptr)
      return "absent";
  }
  return value->getAsString() ? value->getAsString()->str() : llvm::formatv("{0}", *value).str();
}

} // namespace layerlint::test
