// A finding is one place where a project breaks one of its rules.
#pragma once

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
  Guard,
  Spelling,
  Duplicate,
  Waiver,
  Baseline,
};

StringRef toString(FindingKind kind);

/// The origins of one finding, sorted by file. Copies share their storage, because each line of an
/// umbrella header can have the same thousands of origins, with routes that differ only at the end.
class OriginList {
public:
  OriginList() = default;
  OriginList(std::vector<Origin> origins)
      : shared(std::make_shared<const std::vector<Origin>>(std::move(origins))) {}
  OriginList(std::initializer_list<Origin> origins) : OriginList(std::vector(origins)) {}

  /// The same origins, for a finding whose routes all end with the edges of `suffix`.
  OriginList withRouteSuffix(Route suffix) const;
  const Route &routeSuffix() const { return suffix; }
  /// The whole route of one of these origins.
  Route routeOf(const Origin &origin) const;

  /// Lists that share their storage have the same `begin()`, so it can serve as a cache key.
  const Origin *begin() const { return shared ? shared->data() : nullptr; }
  const Origin *end() const { return begin() + size(); }
  size_t size() const { return shared ? shared->size() : 0; }
  bool empty() const { return size() == 0; }

private:
  std::shared_ptr<const std::vector<Origin>> shared;
  Route suffix;
};

/// The dependencies within a set of files, or of parts such as folders, that all reach each other.
struct CycleSummary {
  /// The lines by which one member of the group depends on another.
  struct Pair {
    std::string from, to;
    std::vector<EdgeId> lines;
    /// How many lines lead the other way, from `to` to `from`.
    size_t reverseLines = 0;
    bool isInCut = false;
  };

  /// The pairs of the cut come first. Within each half, those with fewer lines come first.
  std::vector<Pair> pairs;
  size_t memberCount = 0;
  /// How many lines all the pairs have, and how many of them are in the cut.
  size_t lineCount = 0, cutLineCount = 0;
  /// Whether the members are captured parts, and not single files.
  bool isBetweenParts = false;
  /// Whether the cut is known to be the cheapest, and is not just the best that a heuristic found.
  bool isExact = false;
};

/// What a finding of an `acyclic` rule adds.
struct CycleDetails {
  /// Findings of one rule with the same number are in one strongly connected set.
  uint32_t group = NoId;
  /// The line is in the reported cut, a cheapest set of lines whose removal breaks every cycle.
  bool isInCut = false;
  /// The line is not in the reported cut, but is in another that is just as cheap.
  bool isInTiedCut = false;
  /// Shared by the findings of the group.
  std::shared_ptr<const CycleSummary> summary;
  /// Under a capture: the parts (such as folders) that the line leads from and to.
  std::string fromPart, toPart;
};

/// What a finding of a `links` rule adds.
struct LinkDetails {
  /// The CMake targets that own the two files, with commas between several.
  std::string fromTarget, toTarget;
};

/// What a finding of a `limit` rule adds.
struct LimitDetails {
  /// How many files are included.
  size_t count = 0;
};

/// What a finding of a `drift` rule adds.
struct DriftDetails {
  /// The maps that show the difference, relative to the root and sorted.
  Strings maps;
  /// For a diagram's stale arrow: the group that it shows as using the finding's `target`.
  std::string arrowUser;
};

/// What a finding of a style rule adds: how to repair it. fix/style/StyleEdits.h makes the edits.
struct StyleDetails {
  enum class Repair : uint8_t { None, Respell, DeleteLine, WriteIfndefGuard, WritePragmaOnce };

  Repair repair = Repair::None;
  /// The header's new name with its quotes or brackets, or the guard's macro.
  std::string text;
  /// The comment for the guard's `#endif`, if the rule demands one.
  std::optional<std::string> endifComment;
  /// Whether a `#pragma once` may stay beside the `#ifndef`.
  bool keepsPragma = false;
  /// Why there is no repair.
  std::string obstacle;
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
  /// The files that break the rule here: the origins, and the files that reach it through them.
  SharedIds affected;
  OriginList origins;
  /// The best route of any origin. For `acyclic`, a shortest cycle that starts with this line.
  Route chain;
  /// The route of one affected file that is not an origin, as an example. May be empty.
  Route indirectExample;

  CycleDetails cycle;
  LinkDetails link;
  LimitDetails limit;
  DriftDetails drift;
  StyleDetails style;

  /// The other files that take part in the finding, such as those on its routes. A changed-file run
  /// shows the finding if one of them has changed. Filled only on request, and shared between
  /// findings that have the same participants.
  std::shared_ptr<const FileSet> participants;

  /// A finding on an `#include` line, with that line's file, position, target and evidence.
  static Finding at(const IncludeGraph &graph, EdgeId edge, FindingKind kind);

  /// Whether the finding is about a waiver or a baseline entry, and not about the code.
  bool isAboutSuppression() const {
    return kind == FindingKind::Waiver || kind == FindingKind::Baseline;
  }

  /// Whether the finding is about how a file is written, and not about what it depends on.
  bool isAboutStyle() const {
    return kind == FindingKind::Guard || kind == FindingKind::Spelling ||
           kind == FindingKind::Duplicate || (kind == FindingKind::Require && edge != NoId);
  }

  /// Takes `chain` and `evidence` from the best of `candidates`, which must not be empty. The
  /// finding becomes a warning if even that route may be infeasible.
  void useBestRouteOf(const OriginList &candidates);
};

/// The edges of a finding's route or cycle, or else its own edge, if it has one.
inline ArrayRef<EdgeId> edgesOf(const Finding &finding) {
  if (!finding.chain.empty() || finding.edge == NoId)
    return finding.chain;
  return finding.edge;
}

/// Sorts findings by file, line, rule and target.
void sortFindings(std::vector<Finding> &findings);

/// Sets each `fingerprint`. The findings must be sorted, since those that differ only in their line
/// are told apart by their order.
void assignFingerprints(std::vector<Finding> &findings);

} // namespace layerlint
