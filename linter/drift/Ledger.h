// The differences between the maps and the code, gathered by cause. Each cause that is entered
// also patches the links, so that what follows from it is not taken for another.
#pragma once

#include "drift/Links.h"

#include <map>
#include <set>

namespace layerlint {

struct Cause {
  /// By name, the maps that show it.
  std::set<StringRef> maps;
  /// The first node that shows it.
  const IncludeMap *firstMap = nullptr;
  unsigned firstLine = 0;
  /// The maps have it as an include of the includer's own, not just as something that it reaches.
  bool isDirect = false;
  /// A changed file is, or may be, the includer.
  bool touchesChange = false;
  /// For a file that is gone: those that surely included it.
  std::set<DocId> includers;
  /// Other includes of the same file whose change would explain the map as well.
  std::vector<DocId> alternatives;
};

struct CauseKey {
  FindingKind kind;
  /// `NoId` if the maps do not show it, or if the target is gone.
  DocId includer;
  DocId target;

  auto operator<=>(const CauseKey &) const = default;
};

class Ledger {
public:
  explicit Ledger(Catalog &catalog) : catalog(catalog), links(catalog) {}

  Catalog &catalog;
  Links links;

  /// The code has the link and the map lacks it.
  Cause &undocumented(Link &link, const PlacedMap &placed);

  /// The map has an include, at one of its nodes, that the code lacks.
  Cause &stale(DocId includer, DocId included, const PlacedMap &placed, size_t node);

  /// The map shows a file that is gone.
  Cause &gone(const PlacedMap &placed, size_t node);

  bool isStale(DocId includer, DocId included) const;

  /// Whether a graph may have lost nodes to DOT_GRAPH_MAX_NODES or MAX_DOT_GRAPH_DEPTH.
  bool mayBeCut(const IncludeMap &map) const;

  const std::map<CauseKey, Cause> &causes() const { return entries; }

private:
  Cause &enter(CauseKey key, const PlacedMap &placed, size_t node);

  std::map<CauseKey, Cause> entries;
};

/// The steps of the comparison, in order: what each map says outright, then what it implies.
void settleDirections(Ledger &ledger);
void compareArrows(Ledger &ledger);
void compareOrders(Ledger &ledger);
void compareReach(Ledger &ledger);

/// Adds the findings, and what was left undecided.
void reportCauses(const Ledger &ledger, DriftOutcome &outcome);

} // namespace layerlint
