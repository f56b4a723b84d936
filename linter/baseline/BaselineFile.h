// The stored form of the baseline, which docs/adopting.md describes. Format 2 is YAML with one
// entry a line, sorted, so that keeping both sides of a merge conflict always gives a valid file.
// Format 1 had several lines for each entry, and is read but never written.
#pragma once

#include "baseline/Baseline.h"

namespace layerlint {

inline constexpr StringRef BaselineName = ".layerlint-baseline.yaml";
inline constexpr unsigned BaselineVersion = 2;
/// The start of every baseline file, in both formats.
inline constexpr StringRef BaselineHeading = "# Known findings, written by `layerlint baseline`.";

/// Sources that the file lists once, under a name, because many entries have them all. Without it,
/// an umbrella header would take a line for each pair of a source and a target.
struct SharedSet {
  /// An entry that has the set's members as sources, at one severity.
  struct User {
    BaselineKey key;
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

/// Reads either format. `path` is for error messages.
Expected<BaselineFile> parseBaseline(StringRef text, StringRef path);

/// The text of a format 2 file. `previous` is the file that it replaces, whose shared sets it
/// keeps.
std::string formatBaseline(const Baseline &baseline, const BaselineFile &previous = {});

} // namespace layerlint
