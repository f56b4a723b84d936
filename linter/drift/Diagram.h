// Checks a hand-drawn Mermaid flowchart of the groups, in both directions.
#pragma once

#include "drift/Drift.h"

namespace layerlint {

Expected<DriftOutcome> checkDiagram(const DriftRequest &request, const NamedPath &diagram);

} // namespace layerlint
