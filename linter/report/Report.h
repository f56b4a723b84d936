// The result of `check`, and its output formats. Each is a pure function of the report.
#pragma once

#include "findings/Finding.h"
#include "graph/Coverage.h"
#include "graph/Group.h"
#include "workspace/Snapshot.h"

namespace layerlint {

struct RuleSummary {
  std::string id;
  /// What the rule demands, generated from its options: "ui/** may not reach db/**".
  std::string description;
  /// The config's `why`; may be empty.
  std::string why;
  bool isWarning = false;
  size_t baselined = 0;
  size_t waived = 0;
};

/// Where paths start. All are absolute and real.
struct Folders {
  std::string root;
  /// Text output names files relative to this.
  std::string current;
  /// CI formats name files relative to this: the top of git's work tree, or else the root.
  std::string repository;
};

struct Report {
  const IncludeGraph &graph;
  /// For quoting source lines.
  const Snapshot &snapshot;
  Folders folders;
  std::string version;

  /// Every rule that ran, in the config's order.
  std::vector<RuleSummary> rules;
  /// Sorted by file, line, rule and target. The rule of a `waiver` or `baseline` finding can be
  /// one that is not in `rules`.
  std::vector<Finding> findings;
  Coverage coverage;
  /// What the maps cannot decide.
  std::vector<Problem> undecided;
  std::vector<Group> groups;

  /// On a changed-file run, how many files were changed.
  std::optional<size_t> changedFiles;
  /// Warnings fail too.
  bool isStrict = false;
  /// List what is otherwise only counted.
  bool isVerbose = false;
};

enum class ReportFormat : uint8_t { Text, Json, Sarif, Junit, Github, Gitlab, Html };

/// Always valid UTF-8. Only text has colour.
std::string renderReport(const Report &report, ReportFormat format, bool useColour);

/// Only the problems and notes, as text: for standard error, when the text report is not shown.
std::string renderProblems(const Coverage &coverage, const Folders &folders, bool isVerbose,
                           bool useColour);

/// `file:line: error: cause` and a help line, for each `InputError` (or other error) in `errors`.
std::string renderErrors(Error errors, StringRef currentFolder, bool useColour);

enum class GraphFormat : uint8_t { Json, Dot, Mermaid };

/// With `groups`, folds files into them. DOT and Mermaid mark the edges that `findings` sit on.
std::string renderGraph(const IncludeGraph &graph, GraphFormat format,
                        std::optional<ArrayRef<Group>> groups, ArrayRef<Finding> findings);

/// The answer of `why`: `routes[i]` is a shortest route through the line `cut[i]`.
struct WhyAnswer {
  std::string from, to;
  std::vector<EdgeId> cut;
  std::vector<Route> routes;
};

std::string renderWhyText(const WhyAnswer &answer, const IncludeGraph &graph,
                          const Snapshot &snapshot, const Folders &folders, bool useColour);
std::string renderWhyJson(const WhyAnswer &answer, const IncludeGraph &graph);

} // namespace layerlint
