// A report put together by hand, so that the formats are tested apart from scanning and rules.
#pragma once

#include "report/Report.h"
#include "tests/support/Project.h"

namespace layerlint::test {

/// One `#include`. The lines of a file are numbered in the order given.
struct SampleLine {
  std::string file, target;
  /// Makes the line inactive.
  std::string condition;
};

class Sample {
public:
  /// Writes the files. Those in `vendor/` are excluded, and a `<target>` is outside.
  explicit Sample(const std::vector<SampleLine> &lines);

  EdgeId edge(StringRef file, StringRef target) const;
  Route route(const Strings &files) const;

  /// A finding on the last line of the route through `files`. Adds the rule if it is new.
  Finding &addFinding(StringRef rule, const Strings &files, FindingKind kind = FindingKind::Forbid);
  /// A finding on the first line of the cycle through `files`, whose last file is the first.
  Finding &addCycle(const Strings &files, uint32_t set);
  void addSource(Finding &finding, const Strings &files) const;
  /// A group of the files whose names start with `prefix`.
  void addGroup(StringRef name, StringRef prefix);

  std::string render(ReportFormat format) const { return renderReport(report, format, false); }
  std::string text() const { return render(ReportFormat::Text); }
  /// The text before the summary.
  std::string messages() const;

  Project project;
  IncludeGraph graph;
  Snapshot snapshot;
  Report report;
};

/// `ui/a.cpp` reaches `db/d.h` through `mid/m.h`, against the rule `no-db`.
struct RouteSample : Sample {
  RouteSample();
};

/// Puts `text` wherever a user's text can stand, in a project with a file of that name.
struct EchoSample : Sample {
  explicit EchoSample(const std::string &text);
};

/// The value at a path such as "runs/0/results"; a string as it is, anything else as compact JSON.
std::string valueAt(StringRef json, StringRef path);

} // namespace layerlint::test
