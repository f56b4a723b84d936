#pragma once

#include "graph/IncludeGraph.h"

#include <llvm/ADT/SparseBitVector.h>

#include <memory>

namespace layerlint {

using FileSet = llvm::SparseBitVector<>;

enum class FindingKind : uint8_t {
  Forbid,
  Layers,
  Unassigned,
  Independent,
  Acyclic,
  Require,
  Limit,
  Undocumented,
  Stale,
  Waiver,
  Baseline,
};

StringRef toString(FindingKind kind);

/// A `from` file that reaches a finding without crossing another, and its best route there.
struct Source {
  FileId file;
  Evidence evidence;
  /// Every route is inactive and has two or more conditional lines, which may exclude each other.
  bool isDoubtful;
  Route route;

  /// Lower is better.
  auto rank() const { return std::tuple(evidence, isDoubtful, route.size()); }
};

struct Finding {
  std::string rule;
  FindingKind kind = FindingKind::Forbid;
  /// Never an error, whatever the rule's severity. The rule runner sets it for warning rules too.
  bool isWarning = false;

  /// Relative to the root, or `@build/...`. It can be a map, a diagram or the baseline.
  std::string file;
  unsigned line = 1;
  /// In bytes. A length of 0 means that nothing on the line is to be underlined.
  unsigned column = 1;
  unsigned length = 0;
  std::optional<std::string> target;
  Evidence evidence = Evidence::Active;

  /// A lowercase headline without a full stop, which can stand alone.
  std::string message;
  /// Context that only the check knows. Reports add the rule's reason, the route and conditions.
  Strings notes;
  std::string help;
  /// Unique in a run, and the same after lines have moved.
  std::string fingerprint;

  /// The `#include` that it sits on, if it sits on one.
  EdgeId edge = NoId;
  /// How many `from` files reach it.
  size_t affected = 0;
  /// Sorted by file.
  std::vector<Source> sources;
  /// The best route of a source; for `acyclic`, a shortest cycle that starts with this line.
  Route chain;
  /// As an example, the route of an affected file that is no source; may be empty.
  Route roundabout;

  /// `acyclic`: findings of one rule with one number lie in one strongly connected set.
  uint32_t cycleSet = NoId;
  /// `acyclic` with a capture: the parts that the line leads from and to.
  std::string fromPart, toPart;
  /// `limit`: how many files are included.
  size_t count = 0;
  /// `drift`: the maps that show it, relative to the root and sorted.
  Strings maps;

  /// The files that take part in it besides the one that holds it, such as those on its routes. A
  /// changed-file run shows the finding if one of them has changed. Filled only on request, and
  /// shared where many findings have the same ones.
  std::shared_ptr<const FileSet> participants;
  /// A changed file takes part in it other than by holding it.
  bool touchesChange = false;

  /// A finding that sits on an `#include` line, with its file, position, target and evidence.
  static Finding at(const IncludeGraph &graph, EdgeId edge, FindingKind kind);

  /// Takes `chain` and `evidence` from the best of `candidates`, and is a warning if that is
  /// doubtful.
  void followBestOf(ArrayRef<Source> candidates);
};

/// By file, line, rule and target.
void sortFindings(std::vector<Finding> &findings);

/// `findings` are sorted. Lookalikes in one file are told apart by their order.
void assignFingerprints(std::vector<Finding> &findings);

} // namespace layerlint
