// The `forbid` rule: no `from` file may include a `to` file.
#include "checks/ViolationFinder.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {

std::vector<Finding> check(const ForbidOptions &options, CheckContext &context) {
  const std::vector<Binding> bindings = context.bindings(options.selectors());
  context.expectFilesIn(options.from, bindings);
  // Without a binding, a negated pattern with a capture takes away the files of every value. So
  // `anyTarget` holds all the targets only if the rule has no capture.
  const Selection anyTarget = context.selectors.select(options.to);
  const bool hasCapture = llvm::any_of(bindings, [](const Binding &b) { return !b.empty(); });
  ViolationFinder finder(context, FindingKind::Forbid,
                         [&](EndpointId id) { return hasCapture || anyTarget.contains(id); });

  for (const Binding &binding : bindings) {
    const Selection from = context.selectors.select(options.from, binding);
    const Selection to = context.selectors.select(options.to, binding);
    auto isFrom = [&](FileId id) { return context.graph.isProjectFile(id) && from.contains(id); };
    auto isTarget = [&](EndpointId id) { return to.contains(id); };
    auto message = [&](const Edge &entry) {
      return describe(options.from, binding) + " may not " + verbFor(context.rule, entry) + " " +
             context.graph.targetName(entry);
    };
    const ForbiddenDependency dependency{isFrom, isTarget, isFrom, message};
    if (!hasCapture || from.maxSize() <= to.maxSize())
      finder.searchForward(from.members(), dependency);
    else
      finder.searchBackward(to.members(), dependency);
  }
  return finder.takeFindings();
}

} // namespace layerlint
