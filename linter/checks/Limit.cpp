// The `limit` rule: no file may include more than a given number of project files.
#include "checks/Check.h"
#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <set>

namespace layerlint {
namespace {

/// Words a note that names the direct includes of `file` that bring in the most files.
std::string heaviestIncludes(const IncludeGraph &graph, FileId file, RouteSearch &search,
                             EdgeTest counts) {
  std::vector<std::pair<size_t, FileId>> weights;
  for (const EdgeId edge : graph.edgesFrom(file)) {
    if (!counts(edge) || llvm::is_contained(llvm::make_second_range(weights), graph.hop(edge).to))
      continue;
    search.run(graph.hop(edge).to,
               [&](EdgeId next) { return graph.hop(next).to != file && counts(next); });
    weights.emplace_back(search.files().size(), graph.hop(edge).to);
  }
  std::ranges::stable_sort(weights, std::greater(), [](const auto &w) { return w.first; });
  Strings heaviest;
  for (const auto &[weight, header] : ArrayRef(weights).take_front(3))
    heaviest.push_back(graph.file(header).name + " (" + counted(weight, "file") + ")");
  return "the most come through " + listed(heaviest);
}

} // namespace

std::vector<Finding> check(const LimitOptions &options, CheckContext &context) {
  const IncludeGraph &graph = context.graph;
  const Rule &rule = context.rule;
  std::set<FileId> subjects;
  for (const Binding &binding : context.bindings(&options.files))
    for (const FileId file : context.selectors.select(options.files, binding).projectFiles())
      subjects.insert(file);
  context.hasNoFileToCheck = subjects.empty();
  // Inactive lines never count toward a limit, whatever the rule's `inactive` option says.
  context.ignoresInactive = true;

  // The searches test each edge many times, so the answer is worked out once.
  llvm::BitVector counting(graph.edges().size());
  for (const auto [id, edge] : llvm::enumerate(graph.edges()))
    counting[id] = context.isTaken(id) && context.isInRulesProject(edge.to);

  std::vector<Finding> findings;
  RouteSearch search(graph, RouteSearch::Direction::Forward);
  for (const FileId file : subjects) {
    auto counts = [&](EdgeId id) {
      return counting.test(id) && (rule.isTransitive || graph.hop(id).from == file);
    };
    // The union of all commands is quick to search and gives an upper bound, which clears most
    // files.
    search.run(file, counts);
    if (search.files().size() - 1 <= options.maxIncludes)
      continue;
    const std::vector<FileId> reached =
        rule.isTransitive ? context.commands.reachedFrom(file, counts) : search.files().vec();
    const size_t count = reached.size() - 1;
    if (count <= options.maxIncludes)
      continue;

    Finding &finding = findings.emplace_back(context.findingAbout(
        file, FindingKind::Limit,
        graph.file(file).name + (rule.isTransitive ? " reaches " : " includes ") +
            counted(count, "project file") + ", and the limit is " + Twine(options.maxIncludes)));
    finding.limit.count = count;
    finding.participants = context.participants(reached);
    for (const FileId id : context.tracksInvolvement() ? ArrayRef(reached) : ArrayRef<FileId>())
      for (const EdgeId edge : llvm::make_filter_range(graph.edgesFrom(id), counts))
        context.markInvolved(edge);
    if (rule.isTransitive)
      finding.notes.push_back(heaviestIncludes(graph, file, search, counts));
  }
  return findings;
}

} // namespace layerlint
