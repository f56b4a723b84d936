#include "checks/Check.h"

namespace layerlint {
namespace {

class Requirement {
public:
  explicit Requirement(CheckContext &context)
      : context(context), graph(context.graph), back(graph, RouteSearch::Direction::Backward),
        forth(graph, RouteSearch::Direction::Forward) {}

  void demand(Selection wanted) {
    to = std::move(wanted);
    hasSearched = false;
  }

  /// A wanted file need not include itself.
  bool isMetBy(FileId file) {
    if (to.contains(file) || entryOf(file) != NoId)
      return true;
    if (!context.rule.isTransitive)
      return false;
    if (!std::exchange(hasSearched, true))
      searchBack();
    std::optional<Route> route = back.route(file);
    if (!route)
      return false;
    route->push_back(entryOf(graph.edge(route->back()).to));
    return context.commands.evidenceOf(*route) != Evidence::Inactive || isMetInSomeCommand(file);
  }

  bool reachesChange(FileId file) {
    forth.run(file, [&](EdgeId edge) {
      return context.isTaken(edge) && (context.rule.isTransitive || graph.edge(edge).from == file);
    });
    return llvm::any_of(forth.files(), [&](FileId id) { return context.isChanged(id); });
  }

private:
  bool enters(EdgeId edge) const {
    return context.isTaken(edge) && to.contains(graph.edge(edge).endpoint);
  }

  EdgeId entryOf(FileId file) const {
    for (const EdgeId edge : graph.edgesFrom(file))
      if (enters(edge))
        return edge;
    return NoId;
  }

  void searchBack() {
    std::vector<FileId> includers;
    for (const EndpointId id : to.members())
      for (const EdgeId edge : graph.edgesInto(graph.endpoints()[id].file))
        if (enters(edge))
          includers.push_back(graph.edge(edge).from);
    back.run(includers, [&](EdgeId edge) { return context.isTaken(edge); });
  }

  bool isMetInSomeCommand(FileId file) {
    auto leadsOn = [&](EdgeId edge) {
      return context.isTaken(edge) && back.reached(graph.edge(edge).to);
    };
    bool isMet = false;
    for (const CommandId command : context.commands.takersOutOf(file, leadsOn)) {
      forth.run(file, [&](EdgeId edge) {
        const bool isTaken = !isMet && context.commands.takes(command, edge);
        isMet = isMet || (isTaken && enters(edge));
        return isTaken && leadsOn(edge);
      });
    }
    return isMet;
  }

  CheckContext &context;
  const IncludeGraph &graph;
  Selection to;
  RouteSearch back, forth;
  bool hasSearched = false;
};

} // namespace

std::vector<Finding> checkRequire(CheckContext &context) {
  const Rule &rule = context.rule;
  std::vector<Finding> findings;
  Requirement requirement(context);
  SparseSet reported;
  for (const Binding &binding : context.matcher.bindings({&rule.from, &rule.to})) {
    requirement.demand(context.matcher.select(rule.to, binding));
    for (const FileId file : context.matcher.blamable(context.matcher.select(rule.from, binding))) {
      if (requirement.isMetBy(file) || !reported.insert(file))
        continue;
      findings.push_back(context.findingAbout(file, FindingKind::Require,
                                              context.graph.file(file).name + " must " +
                                                  context.verb() + " " +
                                                  describe(rule.to, binding, "or")));
      findings.back().touchesChange = !context.changed.empty() && requirement.reachesChange(file);
    }
  }
  return findings;
}

} // namespace layerlint
