// The baseline lists the findings that a project has accepted for now. This header has the data and
// its set operations; Ratchet.h compares it with findings, and BaselineFile.h stores it.
#pragma once

#include "baseline/NameSet.h"
#include "graph/IncludeGraph.h"

#include <llvm/ADT/StringMap.h>

namespace layerlint {

/// What identifies a known finding, without a line number, so that it survives edits. Besides the
/// rule, it has either a file and perhaps a target, or two parts. A key with parts stands for one
/// direction of a cycle between parts (such as folders), with any number of lines.
struct BaselineKey {
  std::string rule, file, target, fromPart, toPart;

  bool isPairOfParts() const { return !fromPart.empty(); }
  /// "file -> target", "file" or "part -> part".
  std::string describe() const;

  auto operator<=>(const BaselineKey &) const = default;
};

/// Among the sources of an entry, this stands for the file that holds the finding.
inline constexpr StringRef OwnFile = "";

/// How much of a finding is known. Another source, a higher count or a higher severity is new.
struct BaselineEntry {
  /// The files that may reach the line. In a `Baseline` this is never empty.
  NameSet sources;
  /// The subset of `sources` that is known as errors. The rest is known only as warnings.
  NameSet errorSources;
  /// For a `limit` rule, how many files may be included.
  size_t count = 0;
  /// For a pair of parts, one of its lines, by which the pair is recognised after a part is
  /// renamed. Format 1 has none.
  std::string exampleFile, exampleTarget;
  /// The first line of the baseline file that the entry was read from, or 0.
  unsigned line = 0;

  /// Widens this entry, so that it also allows all that `other` does.
  void add(const BaselineEntry &other, NameSetCache &sets);
  /// The part of this entry that `other` does not allow. It has no sources if there is none.
  BaselineEntry without(const BaselineEntry &other, NameSetCache &sets) const;
};

/// Names are in the form that `storedName` gives them.
using Baseline = std::map<BaselineKey, BaselineEntry>;

/// A name as the baseline holds it. YAML cannot hold bytes that are not UTF-8, so those are read as
/// Latin-1.
std::string storedName(StringRef name);

/// Finds the files of a graph by the names that a baseline has for them.
class StoredNameIndex {
public:
  explicit StoredNameIndex(const IncludeGraph &graph);

  std::optional<FileId> find(StringRef name) const;

private:
  llvm::StringMap<FileId> ids;
};

bool hasEntriesOfRule(const Baseline &baseline, const std::string &rule);

/// What either baseline allows.
Baseline unite(Baseline a, const Baseline &b);
/// What both baselines allow.
Baseline intersect(const Baseline &a, const Baseline &b);
/// What `a` allows and `b` does not.
Baseline subtract(const Baseline &a, const Baseline &b);

/// Every file that the baseline names, as the holder of a finding, a target or a source.
NameSet filesNamedIn(const Baseline &baseline);

/// The baseline with each file name that is a key of `newNames` replaced.
Baseline withRenamedFiles(const Baseline &baseline, const llvm::StringMap<std::string> &newNames);

} // namespace layerlint
