// A finding is one place where a project breaks one of its rules.
#pragma once

#include "findings/CycleSummary.h"
#include "graph/IncludeGraph.h"

#include <llvm/ADT/SparseBitVector.h>

#include <memory>

namespace layerlint {

using FileSet = llvm::SparseBitVector<>;

/// The `kind` field of a finding in JSON. One kind of rule can yield several kinds of finding.
enum class FindingKind : uint8_t {
  Forbid,
  Layers,
  Unassigned,
  Independent,
  Acyclic,
  Require,
  Limit,
  Allow,
  Unlinked,
  Indirect,
  Leaked,
  Private,
  Undocumented,
  Stale,
  Waiver,
  Baseline,
};

StringRef toString(FindingKind kind);

/// A file that breaks a rule by reaching a finding's line, with its best route to that line. A file
/// that reaches the line only through another file under the same rule is not a source.
struct Source {
  FileId file;
  Evidence evidence;
  /// No build may be able to take any of the file's routes: each is inactive, and has two or more
  /// lines under `#if` conditions that could exclude each other.
  bool mayBeInfeasible;
  /// In a `SourceList` this lacks the list's route suffix; `SourceList::routeOf` adds it.
  Route route;

  /// Orders sources by how good an example their route is. Lower is better.
  auto rank() const { return std::tuple(evidence, mayBeInfeasible, route.size()); }
};

/// The sources of one finding, sorted by file. Copies share their storage, because each line of an
/// umbrella header can have the same thousands of sources, with routes that differ only at the end.
class SourceList {
public:
  SourceList() = default;
  SourceList(std::vector<Source> sources)
      : shared(std::make_shared<const std::vector<Source>>(std::move(sources))) {}
  SourceList(std::initializer_list<Source> sources) : SourceList(std::vector(sources)) {}

  /// The same sources, for a finding whose routes all end with the edges of `suffix`.
  SourceList withRouteSuffix(Route suffix) const;
  const Route &routeSuffix() const { return suffix; }
  /// The whole route of one of these sources.
  Route routeOf(const Source &source) const;

  /// Lists that share their storage have the same `begin()`, so it can serve as a cache key.
  const Source *begin() const { return shared ? shared->data() : nullptr; }
  const Source *end() const { return begin() + size(); }
  size_t size() const { return shared ? shared->size() : 0; }
  bool empty() const { return size() == 0; }

private:
  std::shared_ptr<const std::vector<Source>> shared;
  Route suffix;
};

/// One violation of a rule: where it is, how to describe it, and which files cause it.
struct Finding {
  std::string rule;
  FindingKind kind = FindingKind::Forbid;
  /// Set if the rule's severity is `warning`, or if the check is too unsure to report an error.
  bool isWarning = false;

  /// The file that holds the finding, relative to the root or as `@build/...`. Besides a source
  /// file, this can be a Doxygen map, a diagram or the baseline.
  std::string file;
  unsigned line = 1;
  /// The text to underline, in bytes. A length of 0 underlines nothing.
  unsigned column = 1;
  unsigned length = 0;
  /// The file that must not be included or reached, if the finding is about one.
  std::optional<std::string> target;
  Evidence evidence = Evidence::Active;

  /// A lowercase headline without a full stop. It must make sense without the notes.
  std::string message;
  /// Further facts from the check. Reports add the rule's reason, the route and its conditions.
  Strings notes;
  std::string help;
  /// An id that is unique in a run, and stays the same when the line moves within its file.
  std::string fingerprint;

  /// The `#include` line that the finding is on, or `NoId` if it is not on one.
  EdgeId edge = NoId;
  /// How many files break the rule here: the sources, and the files that reach it through them.
  size_t affected = 0;
  SourceList sources;
  /// The best route of any source. For `acyclic`, a shortest cycle that starts with this line.
  Route chain;
  /// The route of one affected file that is not a source, as an example. May be empty.
  Route indirectExample;

  /// For `acyclic`: findings of one rule with the same number are in one strongly connected set.
  uint32_t cycleGroup = NoId;
  /// For `acyclic`: the line is in the reported cut, a cheapest set of lines whose removal breaks
  /// every cycle.
  bool isInCut = false;
  /// For `acyclic`: the line is not in the reported cut, but is in another that is just as cheap.
  bool isInTiedCut = false;
  /// For `acyclic`: the cut and the line counts of the whole cycle group, shared by its findings.
  std::shared_ptr<const CycleSummary> cycleSummary;
  /// For `acyclic` with a capture: the parts (such as folders) that the line leads from and to.
  std::string fromPart, toPart;
  /// The same parts as baselines of format 1 name them, with the captured values in the order of
  /// the captures' names.
  std::string format1FromPart, format1ToPart;
  /// For `links`: the CMake targets that own the two files, with commas between several.
  std::string fromTarget, toTarget;
  /// For `limit`: how many files are included.
  size_t count = 0;
  /// For `drift`: the maps that show the difference, relative to the root and sorted.
  Strings maps;

  /// The other files that take part in the finding, such as those on its routes. A changed-file run
  /// shows the finding if one of them has changed. Filled only on request, and shared between
  /// findings that have the same participants.
  std::shared_ptr<const FileSet> participants;

  /// A finding on an `#include` line, with that line's file, position, target and evidence.
  static Finding at(const IncludeGraph &graph, EdgeId edge, FindingKind kind);

  /// Whether the finding is about a waiver or a baseline entry, and not about the code.
  bool isHousekeeping() const {
    return kind == FindingKind::Waiver || kind == FindingKind::Baseline;
  }

  /// Takes `chain` and `evidence` from the best of `candidates`, which must not be empty. The
  /// finding becomes a warning if even that route may be infeasible.
  void useBestRouteOf(const SourceList &candidates);
};

/// Sorts findings by file, line, rule and target.
void sortFindings(std::vector<Finding> &findings);

/// Sets each `fingerprint`. The findings must be sorted, since those that differ only in their line
/// are told apart by their order.
void assignFingerprints(std::vector<Finding> &findings);

} // namespace layerlint
