// The results of `check`, `graph` and `why`, and the functions that format them for output.
#pragma once

#include "findings/Finding.h"
#include "graph/Coverage.h"
#include "graph/Group.h"
#include "workspace/Snapshot.h"

#include <llvm/Support/raw_ostream.h>

namespace layerlint {

/// What a report says about a rule, apart from its findings.
struct RuleSummary {
  std::string id;
  /// A sentence that is generated from the rule's options, such as "ui/** may not reach db/**".
  std::string description;
  /// The rule's `why` text from the config, which may be empty.
  std::string why;
  bool isWarning = false;
  size_t baselined = 0;
  size_t waived = 0;
};

/// The folders that printed paths are relative to. All are absolute, with symlinks resolved.
struct Folders {
  std::string root;
  /// Text output names files relative to this.
  std::string current;
  /// CI formats name files relative to this: the top of git's work tree, or else the root.
  std::string repository;
};

struct CostReport;

/// Everything that `check` prints, in any format.
struct Report {
  const IncludeGraph &graph;
  /// Quoted source lines are read from this snapshot.
  const Snapshot &snapshot;
  Folders folders;
  std::string version;

  /// Every rule that ran, in the config's order.
  std::vector<RuleSummary> rules;
  /// The findings are sorted by file, line, rule and target. A `waiver` or `baseline` finding may
  /// name a rule that is not in `rules`.
  std::vector<Finding> findings;
  Coverage coverage;
  /// The cases where Doxygen's include maps do not show enough to tell whether the docs are stale.
  std::vector<Problem> undecided;
  std::vector<Group> groups;
  /// For the HTML report.
  const CostReport *cost = nullptr;

  /// The number of changed files, if the run reports only on a change (`--staged`, `--since`).
  std::optional<size_t> changedFiles;
  /// The positions of `findings` in the order for a service that shows only the first few. If this
  /// is empty, they keep their order.
  std::vector<size_t> reviewOrder;
  /// With `--strict`, warnings also fail the run.
  bool isStrict = false;
  /// With `--allow-incomplete`, problems do not fail the run.
  bool allowsIncomplete = false;
  /// With `--verbose`, items that are normally only counted are listed.
  bool isVerbose = false;
};

enum class ReportFormat : uint8_t { Text, Json, Sarif, Junit, Github, Gitlab, Html };

/// Prints the report as valid UTF-8. `useColour` affects only the text format.
void writeReport(llvm::raw_ostream &out, const Report &report, ReportFormat format, bool useColour);
/// Returns what `writeReport` prints.
std::string renderReport(const Report &report, ReportFormat format, bool useColour);

/// Formats only a run's problems and notes as text. Commands print this on standard error when
/// standard output has another format.
std::string renderProblems(const Coverage &coverage, const Folders &folders, bool isVerbose,
                           bool useColour);

/// Formats each error in `errors` as `file:line: error: cause`, followed by its help line.
std::string renderErrors(Error errors, StringRef currentFolder, bool useColour);

enum class GraphFormat : uint8_t { Json, Dot, Mermaid };

/// Formats the include graph between files, or between `groups` if they are given. DOT and Mermaid
/// highlight the edges that have one of the `findings`. `part`, if given, has a bit for each
/// endpoint, and only the lines that start or end in it are shown.
std::string renderGraph(const IncludeGraph &graph, GraphFormat format,
                        std::optional<ArrayRef<Group>> groups, ArrayRef<Finding> findings,
                        const llvm::BitVector *part = nullptr);

/// The result of `why`. `cut` holds the fewest `#include` lines whose removal separates `from` from
/// `to`, and `routes[i]` is a shortest route through `cut[i]`.
struct WhyAnswer {
  std::string from, to;
  std::vector<EdgeId> cut;
  std::vector<Route> routes;
};

std::string renderWhyText(const WhyAnswer &answer, const IncludeGraph &graph,
                          const Snapshot &snapshot, const Folders &folders, bool useColour);
std::string renderWhyJson(const WhyAnswer &answer, const IncludeGraph &graph);

} // namespace layerlint
