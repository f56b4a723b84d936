// Runs the steps of the comparison on each run of Doxygen, and merges their results.
#include "drift/compare/Compare.h"

#include "drift/compare/Differences.h"

#include <algorithm>
#include <cassert>

namespace layerlint {
namespace {

[[maybe_unused]] bool tablesAgree(const IncludeGraph &graph, const DoxygenRun &run) {
  auto isFileOrNone = [&](DocFileId id) { return id == NoId || id < run.files.size(); };
  return run.files.size() >= graph.files().size() &&
         llvm::all_of(run.maps, [&](const ResolvedMap &map) {
           return !map.files.empty() && map.subjectFile() != NoId &&
                  map.files.size() == map.nodes.size() && llvm::all_of(map.files, isFileOrNone) &&
                  std::ranges::is_sorted(map.arrows) && llvm::all_of(map.arrows, [&](Arrow arrow) {
                    return std::max(arrow.from, arrow.to) < map.nodes.size();
                  });
         });
}

/// A file's graph counts once for each direction, in however many formats it was read.
size_t countGraphs(const DoxygenRun &run) {
  std::set<std::pair<DocFileId, Direction>> graphs;
  for (const ResolvedMap &map : run.maps)
    if ((map.files.size() > 1 || !map.isList()) &&
        run.files[map.subjectFile()].state != FileState::Unscanned)
      graphs.emplace(map.subjectFile(), map.direction);
  return graphs.size();
}

void mergeInto(Finding &first, const Finding &repeat) {
  llvm::append_range(first.drift.maps, repeat.drift.maps);
  std::ranges::sort(first.drift.maps);
  first.drift.maps.erase(std::ranges::unique(first.drift.maps).begin(), first.drift.maps.end());
  first.isWarning = first.isWarning && repeat.isWarning;
  if (first.participants && repeat.participants)
    first.participants = std::make_shared<FileSet>(*first.participants | *repeat.participants);
}

/// Several runs of Doxygen can show the same change of the code, which is still one finding.
void mergeRepeats(std::vector<Finding> &findings) {
  auto key = [](const Finding &finding) {
    return std::tie(finding.file, finding.line, finding.kind, finding.target);
  };
  std::ranges::stable_sort(findings, {}, key);
  std::vector<Finding> merged;
  for (Finding &finding : findings) {
    if (!merged.empty() && key(merged.back()) == key(finding))
      mergeInto(merged.back(), finding);
    else
      merged.push_back(std::move(finding));
  }
  findings = std::move(merged);
}

void dropRepeats(std::vector<Problem> &problems) {
  auto key = [](const Problem &problem) {
    return std::tie(problem.file, problem.line, problem.cause);
  };
  std::ranges::sort(problems, {}, key);
  problems.erase(std::ranges::unique(problems, {}, key).begin(), problems.end());
}

} // namespace

DriftOutcome compareWithDoxygen(const IncludeGraph &graph, DoxygenDocs docs, bool ignoresInactive) {
  DriftOutcome outcome{.pathsRead = std::move(docs.pathsRead)};
  for (DoxygenRun &run : docs.runs) {
    assert(tablesAgree(graph, run) && "the maps must index this run's files and their own nodes");
    Differences differences(graph, run);
    inferDirections(differences, run.maps);
    compareArrows(differences);
    compareAreaOrder(differences);
    compareReachability(differences);
    reportDifferences(differences, ignoresInactive, outcome);
    outcome.maps += countGraphs(run);
  }
  mergeRepeats(outcome.findings);
  dropRepeats(outcome.undecided);
  return outcome;
}

} // namespace layerlint
