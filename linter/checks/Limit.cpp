#include "checks/Check.h"
#include "support/Words.h"

#include <set>

namespace layerlint {
namespace {

/// Where to cut first: the direct includes that bring in the most.
std::string heaviestIncludes(const IncludeGraph &graph, FileId file, RouteSearch &search,
                             EdgeTest counts) {
  std::vector<std::pair<size_t, FileId>> weights;
  for (const EdgeId edge : graph.edgesFrom(file)) {
    if (!counts(edge) || llvm::is_contained(llvm::make_second_range(weights), graph.edge(edge).to))
      continue;
    search.run(graph.edge(edge).to,
               [&](EdgeId next) { return graph.edge(next).to != file && counts(next); });
    weights.emplace_back(search.files().size(), graph.edge(edge).to);
  }
  std::ranges::stable_sort(weights, std::greater(), [](const auto &w) { return w.first; });
  Strings heaviest;
  for (const auto &[weight, header] : ArrayRef(weights).take_front(3))
    heaviest.push_back(graph.file(header).name + " (" + counted(weight, "file") + ")");
  return "the most come through " + listed(heaviest);
}

} // namespace

std::vector<Finding> checkLimit(CheckContext &context) {
  const IncludeGraph &graph = context.graph;
  const Rule &rule = context.rule;
  std::set<FileId> subjects;
  for (const Binding &binding : context.matcher.bindings(&rule.from))
    for (const FileId file : context.matcher.blamable(context.matcher.select(rule.from, binding)))
      subjects.insert(file);

  std::vector<Finding> findings;
  RouteSearch search(graph, RouteSearch::Direction::Forward);
  for (const FileId file : subjects) {
    auto counts = [&](EdgeId id) {
      const Edge &edge = graph.edge(id);
      return (rule.isTransitive || edge.from == file) && context.isTaken(id) &&
             graph.file(edge.to).kind != FileKind::Outside;
    };
    // All commands together reach no less than each alone, so most files are cleared here.
    search.run(file, counts);
    if (search.files().size() - 1 <= rule.mostIncludes)
      continue;
    const std::vector<FileId> reached =
        rule.isTransitive ? context.commands.reachedFrom(file, counts) : search.files().vec();
    const size_t count = reached.size() - 1;
    if (count <= rule.mostIncludes)
      continue;

    Finding &finding = findings.emplace_back(context.findingAbout(
        file, FindingKind::Limit,
        graph.file(file).name + (rule.isTransitive ? " reaches " : " includes ") +
            counted(count, "project file") + ", and the limit is " + Twine(rule.mostIncludes)));
    finding.count = count;
    for (const FileId id : context.tracksParticipants() ? reached : std::vector<FileId>()) {
      finding.touchesChange |= context.isChanged(id);
      for (const EdgeId edge : llvm::make_filter_range(graph.edgesFrom(id), counts))
        context.involve(edge);
    }
    if (rule.isTransitive)
      finding.notes.push_back(heaviestIncludes(graph, file, search, counts));
  }
  return findings;
}

} // namespace layerlint
