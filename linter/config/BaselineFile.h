// The stored form of the baseline: sorted, versioned and free of line numbers, so that it merges
// well and survives edits.
#pragma once

#include "workspace/Snapshot.h"

#include <map>
#include <set>

namespace layerlint {

inline constexpr StringRef BaselineName = ".layerlint-baseline.yaml";

/// What identifies a known finding: its rule, with its file and target, or for a cycle between
/// parts such as folders, with the two parts.
struct BaselineKey {
  std::string rule, file, target, fromPart, toPart;

  auto operator<=>(const BaselineKey &) const = default;
};

/// How much of a finding is known. More sources or a higher count make it new.
struct BaselineEntry {
  std::set<std::string> sources;
  /// For a `limit` rule, how many files may be included.
  size_t count = 0;
  /// The line of the baseline file that the entry was read from.
  unsigned line = 0;
};

using Baseline = std::map<BaselineKey, BaselineEntry>;

Expected<Baseline> parseBaseline(StringRef text, StringRef path);
Expected<Baseline> readBaseline(const Snapshot &snapshot, StringRef path);
std::string formatBaseline(const Baseline &baseline);

/// Whether `path` does not exist, or holds a baseline, even a damaged one. A config can name any
/// file as its baseline, and that must not make layerlint overwrite something else.
bool mayOverwriteWithBaseline(const Snapshot &snapshot, StringRef path);

} // namespace layerlint
