// The `drift` rule: compares the include graph with what the project's documentation says of it.
//
// read/ turns the documents into the plain data of model/, and is the only part that touches the
// snapshot. compare/ is a pure function of that data and the graph.
#pragma once

#include "drift/model/DriftOutcome.h"
#include "drift/read/NamedPath.h"
#include "graph/Group.h"

namespace layerlint {

/// The options of one `drift` rule, and the project to check it on.
struct DriftRequest {
  const Workspace &workspace;
  const IncludeGraph &graph;
  std::vector<NamedPath> maps;
  std::optional<NamedPath> doxyfile;
  /// A rule has either a diagram or maps.
  std::optional<NamedPath> diagram;
  ArrayRef<Group> groups;
  /// Lines in skipped `#if` branches give no findings.
  bool ignoresInactive = false;
  unsigned jobs = 1;
};

/// Fails if a map, the Doxyfile or the diagram is missing or damaged.
Expected<DriftOutcome> checkDrift(const DriftRequest &request);

} // namespace layerlint
