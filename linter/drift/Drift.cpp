#include "drift/Drift.h"

#include "drift/compare/Compare.h"
#include "drift/read/Read.h"

namespace layerlint {

Expected<DriftOutcome> checkDrift(const DriftRequest &request) {
  if (request.diagram) {
    Expected<Diagram> diagram = readDiagram(request.workspace, *request.diagram, request.groups);
    if (!diagram)
      return diagram.takeError();
    return compareWithDiagram(request.graph, request.groups, *diagram, request.ignoresInactive);
  }
  Expected<DoxygenDocs> docs = readDoxygenDocs(request.workspace, request.graph, request.maps,
                                               request.doxyfile, request.jobs);
  if (!docs)
    return docs.takeError();
  return compareWithDoxygen(request.graph, std::move(*docs), request.ignoresInactive);
}

} // namespace layerlint
