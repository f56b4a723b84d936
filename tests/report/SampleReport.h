// Reports that tests build directly, so that the formats are tested without scanning or rules.
#pragma once

#include "report/Report.h"
#include "tests/support/Project.h"

namespace layerlint::test {

/// One `#include`. The lines of a file are numbered in the order given.
struct SampleLine {
  std::string file, target;
  /// If not empty, the line is inactive under this `#if` condition.
  std::string condition;
};

/// A scratch project with its include graph, and a report to which a test adds findings.
class SampleReport {
public:
  /// Writes the files. Those in `vendor/` count as excluded, and `<name>` is an outside header.
  explicit SampleReport(const std::vector<SampleLine> &lines);

  EdgeId edge(StringRef file, StringRef target) const;
  Route route(const Strings &files) const;

  /// Adds a finding on the last line of the route through `files`, and the rule if it is new.
  Finding &addFinding(StringRef rule, const Strings &files, FindingKind kind = FindingKind::Forbid);
  /// Adds a finding on the first line of a cycle. `files` ends with the file that it starts with.
  Finding &addCycle(const Strings &files, uint32_t set);
  void addSource(Finding &finding, const Strings &files) const;
  /// Adds a group of the files whose names start with `prefix`.
  void addGroup(StringRef name, StringRef prefix);

  std::string render(ReportFormat format) const { return renderReport(report, format, false); }
  std::string text() const { return render(ReportFormat::Text); }
  /// Returns the text report without its summary.
  std::string messages() const;

  Project project;
  IncludeGraph graph;
  Snapshot snapshot;
  Report report;
};

/// A report in which `ui/a.cpp` reaches `db/d.h` through `mid/m.h`, against the rule `no-db`.
struct RouteSample : SampleReport {
  RouteSample();
};

/// A report with `text` in every field that a user controls: file name, rule id, reason and so on.
struct UserTextSample : SampleReport {
  explicit UserTextSample(const std::string &text);
};

/// Returns the JSON value at a path such as "runs/0/results". A string is returned without quotes,
/// and any other value as compact JSON.
std::string valueAt(StringRef json, StringRef path);

} // namespace layerlint::test
