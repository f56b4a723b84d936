// The `drift` rule, which hands the work to linter/drift/.
#include "drift/Drift.h"

#include "checks/Check.h"
#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {
namespace {

/// The paths in a subproject's rule start at its `folder`, but drift/ takes them from the root.
DriftOptions withPathsFromRoot(DriftOptions options, StringRef folder) {
  if (!folder.consume_back("/"))
    return options;
  for (LocatedText &map : options.maps)
    map.text = joinPath(folder, map.text);
  for (std::optional<LocatedText> *path : {&options.doxyfile, &options.diagram})
    if (*path)
      (*path)->text = joinPath(folder, (*path)->text);
  return options;
}

} // namespace

std::vector<Finding> check(const DriftOptions &options, CheckContext &context) {
  RuleResults &results = context.results;
  // A subproject's diagram shows that subproject's groups.
  const std::vector<Group> ownGroups =
      context.rule.subproject ? context.selectors.selectGroups(context.groups(), context.errors)
                              : std::vector<Group>();
  const DriftOptions fromRoot = withPathsFromRoot(options, context.rule.folder());
  Expected<DriftOutcome> outcome =
      checkDrift({.workspace = context.request.workspace,
                  .graph = context.graph,
                  .options = fromRoot,
                  .groups = context.rule.subproject ? ownGroups : results.groups,
                  .ignoresInactive = context.ignoresInactive,
                  .isTransitive = context.rule.isTransitive,
                  .jobs = context.request.jobs});
  if (!outcome) {
    context.errors.add(outcome.takeError());
    return {};
  }
  results.maps += outcome->maps;
  llvm::append_range(results.undecided, outcome->undecided);
  llvm::append_range(results.notes, outcome->notes);
  llvm::append_range(results.pathsRead, outcome->pathsRead);
  return std::move(outcome->findings);
}

} // namespace layerlint
