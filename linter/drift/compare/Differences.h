// The differences between one Doxygen run's maps and the code, and the steps that find them.
#pragma once

#include "drift/compare/ExpectedEdges.h"
#include "drift/model/DriftOutcome.h"

#include <map>
#include <set>

namespace layerlint {

/// Identifies one change of the code: an include that was added or removed, or a deleted file.
struct DifferenceKey {
  FindingKind kind;
  /// `NoId` if the maps do not show which file had the include, or if the target is deleted.
  DocFileId includer;
  DocFileId target;

  auto operator<=>(const DifferenceKey &) const = default;
};

/// The evidence for one change of the code, gathered from all the maps that show it.
struct Difference {
  /// The names of those maps.
  std::set<StringRef> maps;
  /// The first of them, and the line of its node that shows the change.
  const ResolvedMap *firstMap = nullptr;
  unsigned firstLine = 0;
  /// Every one of them is an image map from before Doxygen 1.8.17.
  bool isOnlyInOldMaps = true;
  /// The maps show that the includer included the target directly, and did not merely reach it.
  bool isDirect = false;
  /// For a deleted target, the files that the maps show to have included it.
  std::set<DocFileId> includers;
  /// The files that may have had the removed include, where the maps do not show which one did.
  std::set<DocFileId> suspects;
  /// Other headers whose addition to, or removal from, the includer would explain the map as well.
  std::vector<DocFileId> alternatives;
};

/// Collects the differences of one run. Recording one also corrects the expected edges, so that
/// its knock-on effects in other maps are not taken for further differences.
class Differences {
public:
  Differences(const IncludeGraph &graph, const DoxygenRun &run)
      : graph(graph), run(run), expected(graph, run) {}

  const IncludeGraph &graph;
  const DoxygenRun &run;
  ExpectedEdges expected;
  /// What the comparison could neither confirm nor report as drift.
  std::vector<Problem> undecided;

  /// Records that the code has an edge which the map lacks.
  Difference &addUndocumented(ExpectedEdge &edge, const ResolvedMap &map);

  /// Records that the map has an include, at one of its nodes, which the code lacks. `includer` is
  /// `NoId` if the map does not show it.
  Difference &addStale(DocFileId includer, DocFileId included, const ResolvedMap &map, size_t node);

  /// Records that the map has a direct include which the code lacks. If the includer is not
  /// scanned, the map is taken to be right instead, and this returns null.
  Difference *addStaleDirect(DocFileId includer, DocFileId included, const ResolvedMap &map,
                             size_t node);

  bool isStale(DocFileId includer, DocFileId included) const {
    return entries.contains({FindingKind::Stale, includer, included});
  }

  const std::map<DifferenceKey, Difference> &all() const { return entries; }

private:
  Difference &add(DifferenceKey key, const ResolvedMap &map, size_t node);

  std::map<DifferenceKey, Difference> entries;
};

// The steps of the comparison, in the order in which they run. What maps show directly comes
// before what they only imply, so that each difference is blamed on the nearest cause.

/// Gives each map of unknown direction the one in which it differs less from the code.
void inferDirections(Differences &differences, llvm::MutableArrayRef<ResolvedMap> maps);
/// Compares the arrows of the maps that have them.
void compareArrows(Differences &differences);
/// Compares the direct includes that the order of an image map's areas reveals.
void compareAreaOrder(Differences &differences);
/// Compares the set of files that each map without arrows shows with what its subject reaches.
void compareReachability(Differences &differences);
/// Adds the findings, the undecided cases and the notes to `outcome`.
void reportDifferences(const Differences &differences, bool ignoresInactive, DriftOutcome &outcome);

} // namespace layerlint
