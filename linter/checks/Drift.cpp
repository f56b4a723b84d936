// The `drift` rule, which hands the work to linter/drift/.
#include "drift/Drift.h"

#include "checks/Check.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {

std::vector<Finding> check(const DriftOptions &options, CheckContext &context) {
  Judgement &judgement = context.judgement;
  Expected<DriftOutcome> outcome = checkDrift({.workspace = context.request.workspace,
                                               .graph = context.graph,
                                               .options = options,
                                               .groups = judgement.groups,
                                               .ignoresInactive = context.ignoresInactive,
                                               .isTransitive = context.rule.isTransitive,
                                               .jobs = context.request.jobs});
  if (!outcome) {
    context.errors.add(outcome.takeError());
    return {};
  }
  judgement.maps += outcome->maps;
  llvm::append_range(judgement.undecided, outcome->undecided);
  llvm::append_range(judgement.notes, outcome->notes);
  llvm::append_range(judgement.pathsRead, outcome->pathsRead);
  return std::move(outcome->findings);
}

} // namespace layerlint
