// The `require` rule: each `from` file must include a `to` file.
#include "checks/Check.h"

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
      return context.isTaken(edge) && (context.rule.isTransitive || graph.edge(edge).from == file);
    });
    return forward.files();
  }

private:
  bool entersRequired(EdgeId edge) const {
    return context.isTaken(edge) && required.contains(graph.edge(edge).endpoint);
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
          includers.push_back(graph.edge(edge).from);
    backward.run(includers, [&](EdgeId edge) { return context.isTaken(edge); });
  }

  /// Whether any one compile command has a route from `file` to a required header. This is the
  /// slow search, for when the shortest route in the graph mixes the edges of several commands.
  bool isMetInSomeCommand(FileId file) {
    auto leadsOn = [&](EdgeId edge) {
      return context.isTaken(edge) && backward.reached(graph.edge(edge).to);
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

} // namespace

std::vector<Finding> check(const RequireOptions &options, CheckContext &context) {
  const std::vector<Binding> bindings = context.bindings(options.selectors());
  context.expectFilesIn(options.from, bindings);
  std::vector<Finding> findings;
  RequirementChecker checker(context);
  SparseSet reported;
  for (const Binding &binding : bindings) {
    checker.setRequired(context.selectors.select(options.to, binding));
    for (const FileId file : context.selectors.select(options.from, binding).projectFiles()) {
      if (checker.isMetBy(file) || !reported.insert(file))
        continue;
      findings.push_back(context.findingAbout(file, FindingKind::Require,
                                              context.graph.file(file).name + " must " +
                                                  context.rule.verb() + " " +
                                                  describe(options.to, binding, "or")));
      if (context.request.recordsParticipants)
        findings.back().participants = context.participants(checker.filesSeenBy(file));
    }
  }
  return findings;
}

} // namespace layerlint
