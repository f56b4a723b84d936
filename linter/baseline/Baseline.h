// The baseline lists the findings that a project has accepted for now: what it lists passes, and
// anything more is new. docs/adopting.md describes the file. It is YAML with one entry a line,
// sorted, so that keeping both sides of a merge conflict always gives a valid file.
#pragma once

#include "findings/FindingFilter.h"
#include "project/Project.h"

namespace layerlint {

using Baseline = FindingSet;

inline constexpr unsigned BaselineVersion = 3;
/// The start of every baseline file.
inline constexpr StringRef BaselineHeading = "# Known findings, written by `layerlint baseline`.";

/// Sources that the file lists once, under a name, because many entries have them all. Without it,
/// an umbrella header would take a line for each pair of a source and a target.
struct SharedSet {
  /// An entry that has the set's members as sources, at one severity.
  struct User {
    FindingKey key;
    bool isWarning = false;

    auto operator<=>(const User &) const = default;
  };

  NameSet members;
  std::vector<User> users;
};

/// What was read from a baseline file.
struct BaselineFile {
  /// Their sources include the members of the shared sets.
  Baseline entries;
  unsigned version = BaselineVersion;
  /// By name. They are needed only to write the file again with as few changed lines as possible.
  std::map<std::string, SharedSet> sets;
};

/// `path` is for error messages. The entries of an older format still need `convertOldEntries`.
Expected<BaselineFile> parseBaseline(StringRef text, StringRef path);

/// `previous` is the file that the text replaces, whose shared sets it keeps.
std::string formatBaseline(const Baseline &baseline, const BaselineFile &previous = {});

/// The baseline that `layerlint baseline` writes for `findings`. In a cycle between parts, a
/// direction that is in a cheapest cut gets an entry for each line, so that it cannot grow. Every
/// other direction gets one entry, which covers any line.
Baseline recordBaseline(const IncludeGraph &graph, ArrayRef<Finding> findings);

/// Every entry that one of `findings` could match, as an error. What another baseline has beyond
/// this is no longer needed for these findings.
Baseline entriesMatchedBy(const IncludeGraph &graph, ArrayRef<Finding> findings);

/// Gives each pair of parts the names that `findings` use for it, which change when a folder is
/// renamed, and an example that is one of them.
void updatePairsOfParts(Baseline &baseline, ArrayRef<Finding> findings);

} // namespace layerlint
