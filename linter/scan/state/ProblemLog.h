#pragma once

#include "graph/Coverage.h"
#include "support/Words.h"

#include <algorithm>
#include <map>

namespace layerlint {

/// Collects problems, and merges those with the same cause into one, which has their count and the
/// first of their locations.
class ProblemLog {
public:
  void add(Problem problem) {
    // The cause quotes commands and sources, which may hold any bytes.
    problem.cause = printable(problem.cause);
    auto [entry, added] = byCause.try_emplace(problem.cause, problem);
    if (added)
      return;
    Problem &known = entry->second;
    problem.count += known.count;
    if (std::tie(problem.file, problem.line) < std::tie(known.file, known.line))
      known = std::move(problem);
    else
      known.count = problem.count;
  }

  /// The problems, with the most frequent cause first.
  std::vector<Problem> sorted() const {
    std::vector<Problem> problems;
    problems.reserve(byCause.size());
    for (const auto &entry : byCause)
      problems.push_back(entry.second);
    std::ranges::stable_sort(problems, std::greater(), &Problem::count);
    return problems;
  }

private:
  std::map<std::string, Problem> byCause;
};

/// Everything that a scan reports apart from the graph.
struct ScanLog {
  Coverage coverage;
  ProblemLog problems;
  ProblemLog notes;
};

} // namespace layerlint
