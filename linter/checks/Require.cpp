// The `require` rule: each `from` file must include a `to` file, perhaps as its first include.
#include "checks/Check.h"

#include <llvm/ADT/DenseSet.h>

namespace layerlint {
namespace {

/// Decides whether a file includes, or for a transitive rule reaches, one of the required files.
class RequirementChecker {
public:
  explicit RequirementChecker(CheckContext &context)
      : context(context), graph(context.graph), backward(graph, RouteSearch::Direction::Backward),
        forward(graph, RouteSearch::Direction::Forward) {}

  void setRequired(Selection files) {
    required = std::move(files);
    hasSearched = false;
  }

  /// A required file meets the requirement without including itself.
  bool isMetBy(FileId file) {
    if (required.contains(file) || edgeToRequired(file) != NoId)
      return true;
    if (!context.rule.isTransitive)
      return false;
    if (!std::exchange(hasSearched, true))
      searchBackward();
    std::optional<Route> route = backward.route(file);
    if (!route)
      return false;
    route->push_back(edgeToRequired(graph.edge(route->back()).to));
    return context.commands.evidenceOf(*route) != Evidence::Inactive || isMetInSomeCommand(file);
  }

  /// The files that `file` includes, or reaches if the rule is transitive, and `file` itself.
  ArrayRef<FileId> filesSeenBy(FileId file) {
    forward.run(file, [&](EdgeId edge) {
      return context.isTaken(edge) && (context.rule.isTransitive || graph.hop(edge).from == file);
    });
    return forward.files();
  }

  /// The file's first line that leads to a required file, even if it is waived.
  EdgeId firstLineToRequired(FileId file, bool countsSkipped) {
    for (const EdgeId id : graph.edgesFrom(file))
      if (const Edge &edge = graph.edge(id);
          (edge.evidence != Evidence::Inactive || countsSkipped) &&
          (required.contains(edge.endpoint) || (context.rule.isTransitive && isMetBy(edge.to))))
        return id;
    return NoId;
  }

  bool isRequired(FileId file) const { return required.contains(file); }

private:
  bool entersRequired(EdgeId edge) const {
    return context.isTaken(edge) && required.contains(graph.hop(edge).endpoint);
  }

  /// The file's first edge to a required file, or `NoId`.
  EdgeId edgeToRequired(FileId file) const {
    for (const EdgeId edge : graph.edgesFrom(file))
      if (entersRequired(edge))
        return edge;
    return NoId;
  }

  void searchBackward() {
    std::vector<FileId> includers;
    for (const EndpointId id : required.members())
      for (const EdgeId edge : graph.edgesInto(graph.endpoints()[id].file))
        if (entersRequired(edge))
          includers.push_back(graph.hop(edge).from);
    backward.run(includers, [&](EdgeId edge) { return context.isTaken(edge); });
  }

  /// Whether any one compile command has a route from `file` to a required header. This is the
  /// slow search, for when the shortest route in the graph mixes the edges of several commands.
  bool isMetInSomeCommand(FileId file) {
    auto leadsOn = [&](EdgeId edge) {
      return context.isTaken(edge) && backward.reached(graph.hop(edge).to);
    };
    bool isMet = false;
    for (const CommandId command : context.commands.commandsLeaving(file, leadsOn)) {
      forward.run(file, [&](EdgeId edge) {
        const bool isTaken = !isMet && context.commands.takes(command, edge);
        isMet = isMet || (isTaken && entersRequired(edge));
        return isTaken && leadsOn(edge);
      });
    }
    return isMet;
  }

  CheckContext &context;
  const IncludeGraph &graph;
  Selection required;
  RouteSearch backward, forward;
  bool hasSearched = false;
};

/// Whether `line` is skipped, and no later line makes up for it, while the file's other includes
/// are compiled. A file that is wholly under `#ifdef _WIN32` is judged by its text instead.
bool isSkippedAlone(const CheckContext &context, EdgeId line, const Selection &after) {
  const IncludeGraph &graph = context.graph;
  return graph.hop(line).evidence == Evidence::Inactive &&
         llvm::any_of(graph.edgesFrom(graph.hop(line).from), [&](EdgeId other) {
           return context.isTaken(other) && !after.contains(graph.hop(other).endpoint);
         });
}

/// The finding for `line`, if other includes than those in `after` come before it.
std::optional<Finding> findMisplaced(CheckContext &context, EdgeId line, const Selection &after,
                                     bool countsSkipped = true) {
  const IncludeGraph &graph = context.graph;
  const Edge &edge = graph.edge(line);
  llvm::SmallDenseSet<unsigned> excusedLines{edge.line};
  const auto earlier = llvm::seq(*graph.edgesFrom(edge.from).begin(), line);
  for (const EdgeId other : earlier)
    if (!context.usableEdges.test(other) || after.contains(graph.hop(other).endpoint) ||
        (!countsSkipped && graph.hop(other).evidence == Evidence::Inactive))
      excusedLines.insert(graph.edge(other).line);
  EdgeId first = NoId;
  for (const EdgeId other : earlier) {
    if (excusedLines.contains(graph.edge(other).line))
      continue;
    context.markInvolved(other);
    first = std::min(first, other);
  }
  if (first == NoId || !context.usableEdges.test(line))
    return std::nullopt;
  context.markInvolved(line);
  Finding finding = context.findingOn(line, FindingKind::Require,
                                      graph.targetName(edge) + " must be included first");
  finding.help = "move this line above the include of " + graph.targetName(graph.edge(first));
  finding.style.obstacle = "fix does not reorder includes";
  return finding;
}

} // namespace

std::vector<Finding> check(const RequireOptions &options, CheckContext &context) {
  const std::vector<Binding> bindings = context.bindings({&options.from, &options.to});
  context.expectFilesIn(options.from, bindings);
  const bool hasCapture = context.selectors.hasCapture(options.to);
  std::vector<Finding> findings;
  RequirementChecker checker(context);
  SparseSet reported;
  for (const Binding &binding : bindings) {
    Selection required = context.selectors.select(options.to, binding);
    if (hasCapture && !binding.empty() && required.members().empty())
      continue;
    checker.setRequired(std::move(required));
    const Selection after =
        options.after.empty() ? Selection() : context.selectors.select(options.after, binding);
    for (const FileId file : context.selectors.select(options.from, binding).projectFiles()) {
      if (checker.isRequired(file) || reported.contains(file))
        continue;
      const EdgeId line =
          options.isFirst ? checker.firstLineToRequired(file, !context.ignoresInactive) : NoId;
      std::optional<Finding> finding;
      if (!checker.isMetBy(file) && (line == NoId || isSkippedAlone(context, line, after)))
        finding =
            context.findingAbout(file, FindingKind::Require,
                                 context.graph.file(file).name + " must " + context.rule.verb() +
                                     " " + describe(options.to, binding, "or"));
      else if (line != NoId)
        finding = findMisplaced(context, line, after);
      // A first include in a skipped branch says nothing about the lines that are compiled.
      if (!finding && line != NoId)
        if (const EdgeId taken = checker.firstLineToRequired(file, /*countsSkipped=*/false);
            taken != NoId && taken != line)
          finding = findMisplaced(context, taken, after, /*countsSkipped=*/false);
      if (!finding)
        continue;
      reported.insert(file);
      if (context.request.recordsParticipants)
        finding->participants = context.participants(checker.filesSeenBy(file));
      findings.push_back(std::move(*finding));
    }
  }
  return findings;
}

} // namespace layerlint
