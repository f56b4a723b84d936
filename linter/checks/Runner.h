// Runs a config's rules on an include graph, and applies the waivers to what they find.
#pragma once

#include "commands/CompileOptions.h"
#include "config/Config.h"
#include "findings/Finding.h"
#include "graph/Coverage.h"
#include "graph/Group.h"

namespace layerlint {

struct TargetModel;

/// The input of `runRules`.
struct RunRequest {
  const Workspace &workspace;
  const IncludeGraph &graph;
  const Config &config;
  /// Whether to fill `Finding::participants`, which only a changed-file run needs.
  bool recordsParticipants = false;
  /// If the graph is incomplete, a waiver that seems to hide nothing may still be needed.
  bool isGraphComplete = true;
  unsigned jobs = 1;
  /// CMake's targets. Null if no rule needs them.
  const TargetModel *targets = nullptr;
  /// The options of the compile commands, whose include folders tell how a header can be spelled.
  ArrayRef<CompileOptions> unitOptions;
};

/// The result of running all the rules, before the baseline is applied.
struct RuleResults {
  /// Sorted, and with their fingerprints set.
  std::vector<Finding> findings;
  /// The findings that waivers hid.
  std::vector<Finding> waived;
  /// The files of each of the config's groups.
  std::vector<Group> groups;

  /// How many Doxygen maps and diagrams were compared with the graph.
  size_t maps = 0;
  /// What the rules could not decide, and remarks for the summary of the run.
  std::vector<Problem> undecided, notes;
  /// Why some rules were not run. These make the run incomplete.
  std::vector<Problem> problems;
  /// The maps, Doxyfiles, diagrams and CMake files that were read, and the folders searched for
  /// them.
  Strings pathsRead;
};

/// Reports the errors of a config that show only when it is compared with the project's files, such
/// as a pattern that matches nothing. `runRules` does this too.
void checkConfigAgainst(const IncludeGraph &graph, const Config &config, ErrorList &errors);

/// An error means that the config, or a document that it names, is unusable.
Expected<RuleResults> runRules(const RunRequest &request);

} // namespace layerlint
