// The `drift` rule: compares the include graph with what the project's documentation says of it.
//
// read/ turns the documents into the plain data of model/, and is the only part that touches the
// snapshot. compare/ is a pure function of that data and the graph.
#pragma once

#include "config/RuleKinds.h"
#include "drift/model/DriftOutcome.h"
#include "graph/Group.h"
#include "workspace/Workspace.h"

namespace layerlint {

/// The options of one `drift` rule, and the project to check it on.
struct DriftRequest {
  const Workspace &workspace;
  const IncludeGraph &graph;
  const DriftOptions &options;
  ArrayRef<Group> groups;
  /// Lines in skipped `#if` branches give no findings.
  bool ignoresInactive = false;
  /// In a diagram, a chain of arrows documents an include between its ends.
  bool isTransitive = false;
  unsigned jobs = 1;
};

/// Fails if a map, the Doxyfile or the diagram is missing or damaged.
Expected<DriftOutcome> checkDrift(const DriftRequest &request);

} // namespace layerlint
