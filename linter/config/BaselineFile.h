// The stored form of the baseline: sorted, versioned and free of line numbers, so that it merges
// well and survives edits.
#pragma once

#include "workspace/Snapshot.h"

#include <map>
#include <set>

namespace layerlint {

inline constexpr StringRef BaselineName = ".layerlint-baseline.yaml";

/// Either a file and perhaps a target, or for a cycle between captured parts, the two parts.
struct BaselineKey {
  std::string rule, file, target, fromPart, toPart;

  auto operator<=>(const BaselineKey &) const = default;
};

struct BaselineEntry {
  std::set<std::string> sources;
  /// For `limit`.
  size_t count = 0;
  /// Where it was read.
  unsigned line = 0;
};

using Baseline = std::map<BaselineKey, BaselineEntry>;

Expected<Baseline> parseBaseline(StringRef text, StringRef path);
Expected<Baseline> readBaseline(const Snapshot &snapshot, StringRef path);
std::string formatBaseline(const Baseline &baseline);

/// Whether `path` is free, or holds a baseline, be it a damaged one. A config may name any file,
/// and must not make layerlint destroy it.
bool mayOverwriteWithBaseline(const Snapshot &snapshot, StringRef path);

} // namespace layerlint
