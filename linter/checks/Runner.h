// Runs a config's rules on a graph, and applies the waivers.
#pragma once

#include "checks/select/Matcher.h"
#include "findings/Finding.h"
#include "graph/Coverage.h"

namespace layerlint {

struct RunRequest {
  const Workspace &workspace;
  const IncludeGraph &graph;
  const Config &config;
  /// The files of a changed-file run, for `Finding::touchesChange`; empty on a full run.
  llvm::BitVector changed;
  bool recordsParticipants = false;
  /// If the graph is not, a waiver that seems to hide nothing may yet be needed.
  bool isGraphComplete = true;
  unsigned jobs = 1;
};

struct Judgement {
  /// Sorted, with fingerprints.
  std::vector<Finding> findings;
  /// What the waivers hid.
  std::vector<Finding> waived;
  std::vector<Group> groups;

  size_t maps = 0;
  std::vector<Problem> undecided, notes;
  /// The maps, Doxyfiles and diagrams, and the folders searched for them.
  Strings pathsRead;
};

/// Reports the faults of a config that show only beside the project's files.
void checkConfigAgainst(const IncludeGraph &graph, const Config &config, ErrorList &errors);

/// An error means that the config or a map is unusable.
Expected<Judgement> runRules(const RunRequest &request);

} // namespace layerlint
