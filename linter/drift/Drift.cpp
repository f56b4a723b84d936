#include "drift/Drift.h"

#include "drift/compare/Compare.h"
#include "drift/read/Read.h"

namespace layerlint {

Expected<DriftOutcome> checkDrift(const DriftRequest &request) {
  const DriftOptions &options = request.options;
  if (options.diagram) {
    Expected<Diagram> diagram =
        readDiagram(request.workspace, *options.diagram, request.groups, options.ignoredNodes);
    if (!diagram)
      return diagram.takeError();
    return compareWithDiagram(request.graph, request.groups, *diagram,
                              {.arrowsPointToUsers = options.arrowsPointToUsers,
                               .isTransitive = request.isTransitive,
                               .ignoresInactive = request.ignoresInactive});
  }
  Expected<DoxygenDocs> docs = readDoxygenDocs(request.workspace, request.graph, options.maps,
                                               options.doxyfile, request.jobs);
  if (!docs)
    return docs.takeError();
  return compareWithDoxygen(request.graph, std::move(*docs), request.ignoresInactive);
}

} // namespace layerlint
