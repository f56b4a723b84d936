// Findings without their line numbers and words, in a form that outlives edits and the graph that
// they came from. The baseline is such a set, and so is each side of a comparison.
#pragma once

#include "findings/Finding.h"
#include "findings/NameSet.h"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringMap.h>

namespace layerlint {

/// What identifies a finding. Names are in the form that `storedName` gives them.
struct FindingKey {
  std::string rule, file, target;
  /// The two CMake targets of a `links` finding. For a diagram's stale arrow, `from` is its other
  /// end. Without a file, these are two parts (such as folders), and the key stands for one
  /// direction of a cycle between them, with any number of lines.
  std::string from, to;
  /// Set where one rule can have several kinds of finding about the same file and target.
  std::string kind;

  bool isPairOfParts() const { return file.empty(); }
  FindingKey withoutDetails() const { return {rule, file, target}; }
  /// "file -> target", "file" or "part -> part".
  std::string describe() const;

  auto operator<=>(const FindingKey &) const = default;
};

FindingKey keyOf(const Finding &finding);
/// `keyOf`, split into one key for each pair of CMake targets. A file can have several owners, and
/// a smaller build may lack some of them.
SmallVector<FindingKey, 1> splitKeyOf(const Finding &finding);
/// The pair of parts that a finding leads from and to, if it is in a cycle between parts.
std::optional<FindingKey> pairKeyOf(const Finding &finding);

/// Among the sources of a finding, this stands for the file that holds it.
inline constexpr StringRef OwnFile = "";

/// How much of a finding is known. Another source, a higher count or a higher severity is new.
struct FindingExtent {
  /// The files that may reach the line. In a `FindingSet` this is never empty.
  NameSet sources;
  /// The subset of `sources` that is known as errors. The rest is known only as warnings.
  NameSet errorSources;
  /// For a `limit` rule, how many files may be included.
  size_t count = 0;
  /// For a pair of parts, one of its lines, by which the pair is recognised after a part is
  /// renamed.
  std::string exampleFile, exampleTarget;
  /// The first line of the baseline file that the entry was read from, or 0.
  unsigned line = 0;
  /// The entry also covers the files that reach the line through its sources, and findings whose
  /// keys differ from its own only in their details.
  bool isLoose = false;
  /// A generated or outside header on a route, which may have other includes in another build.
  std::string via;

  /// Widens this extent, so that it also allows all that `other` does.
  void add(const FindingExtent &other, NameSetCache &sets);
  /// The part of this extent that `other` does not allow. It has no sources if there is none.
  FindingExtent without(const FindingExtent &other, NameSetCache &sets) const;
};

using FindingSet = std::map<FindingKey, FindingExtent>;

/// A name as the baseline holds it. YAML cannot hold bytes that are not UTF-8, so those are read as
/// Latin-1.
std::string storedName(StringRef name);

/// Finds the files of a graph by their stored names, and generated ones by their names as targets.
class StoredNameIndex {
public:
  explicit StoredNameIndex(const IncludeGraph &graph);

  std::optional<FileId> find(StringRef name) const;

private:
  llvm::StringMap<FileId> ids;
};

bool hasEntriesOfRule(const FindingSet &set, const std::string &rule);

/// What either set allows.
FindingSet unite(FindingSet a, const FindingSet &b);
/// What both sets allow.
FindingSet intersect(const FindingSet &a, const FindingSet &b);
/// What `a` allows and `b` does not.
FindingSet subtract(const FindingSet &a, const FindingSet &b);

FindingSet
entriesWhere(FindingSet set,
             llvm::function_ref<bool(const FindingKey &, const FindingExtent &)> isWanted);

/// Every file that the set names, as the holder of a finding, a target or a source.
NameSet filesNamedIn(const FindingSet &set);

/// The set with each file name that is a key of `newNames` replaced.
FindingSet withRenamedFiles(const FindingSet &set, const llvm::StringMap<std::string> &newNames);

} // namespace layerlint
