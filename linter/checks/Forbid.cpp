#include "checks/Trespasses.h"

namespace layerlint {

std::vector<Finding> checkForbid(CheckContext &context) {
  const Rule &rule = context.rule;
  const std::vector<Binding> bindings = context.matcher.bindings({&rule.from, &rule.to});
  // With its captures left open, a negated pattern would take away too much.
  const Selection anyTarget = context.matcher.select(rule.to);
  const bool isExact = llvm::all_of(bindings, [](const Binding &b) { return b.empty(); });
  Trespasses trespasses(context, FindingKind::Forbid,
                        [&](EndpointId id) { return !isExact || anyTarget.contains(id); });

  for (const Binding &binding : bindings) {
    const Selection from = context.matcher.select(rule.from, binding);
    const Selection to = context.matcher.select(rule.to, binding);
    auto isFrom = [&](FileId id) { return context.graph.isBlamable(id) && from.contains(id); };
    auto isForbidden = [&](EndpointId id) { return to.contains(id); };
    auto headline = [&](const Edge &entry) {
      return describe(rule.from, binding) + " may not " + context.verb().str() + " " +
             context.graph.file(entry.to).name;
    };
    const Ban ban{isFrom, isForbidden, isFrom, headline};
    if (isExact || from.sizeBound() <= to.sizeBound())
      trespasses.searchFrom(from.members(), ban);
    else
      trespasses.searchBackFrom(to.members(), ban);
  }
  return trespasses.takeFindings();
}

} // namespace layerlint
