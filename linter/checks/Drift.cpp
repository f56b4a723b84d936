// The `drift` rule, which hands the work to linter/drift/.
#include "drift/Drift.h"

#include "checks/Check.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {

std::vector<Finding> check(const DriftOptions &options, CheckContext &context) {
  Judgement &judgement = context.judgement;
  auto toNamedPath = [](const LocatedText &path) { return NamedPath{path.text, path.location}; };
  DriftRequest request{.workspace = context.request.workspace,
                       .graph = context.graph,
                       .groups = judgement.groups,
                       .ignoresInactive = context.ignoresInactive,
                       .jobs = context.request.jobs};
  llvm::transform(options.maps, std::back_inserter(request.maps), toNamedPath);
  if (options.doxyfile)
    request.doxyfile = toNamedPath(*options.doxyfile);
  if (options.diagram)
    request.diagram = toNamedPath(*options.diagram);

  Expected<DriftOutcome> outcome = checkDrift(request);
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
