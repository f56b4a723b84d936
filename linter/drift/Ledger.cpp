#include "drift/Ledger.h"

namespace layerlint {

Cause &Ledger::enter(CauseKey key, const PlacedMap &placed, size_t node) {
  Cause &cause = entries[key];
  cause.maps.insert(placed.map.path);
  if (!cause.firstMap) {
    cause.firstMap = &placed.map;
    cause.firstLine = placed.map.nodes[node].line;
  }
  return cause;
}

Cause &Ledger::undocumented(Link &link, const PlacedMap &placed) {
  link.isMissing = true;
  return enter({FindingKind::Undocumented, link.includer, link.included}, placed, 0);
}

Cause &Ledger::stale(DocId includer, DocId included, const PlacedMap &placed, size_t node) {
  if (includer != NoId)
    links.add(includer, included, Strength::Former);
  if (catalog.files[included].presence == Presence::Gone) {
    Cause &cause = enter({FindingKind::Stale, NoId, included}, placed, node);
    if (includer != NoId)
      cause.includers.insert(includer);
    cause.touchesChange = cause.touchesChange || catalog.isChanged(includer);
    return cause;
  }
  return enter({FindingKind::Stale, includer, included}, placed, node);
}

Cause &Ledger::gone(const PlacedMap &placed, size_t node) {
  return stale(NoId, placed.files[node], placed, node);
}

bool Ledger::isStale(DocId includer, DocId included) const {
  return entries.contains({FindingKind::Stale, includer, included});
}

bool Ledger::mayBeCut(const IncludeMap &map) const {
  const DoxygenSettings *settings = catalog.settings;
  return map.form < MapForm::MarkedArrows &&
         (!settings || settings->maxDepth > 0 || map.nodes.size() >= settings->maxNodes);
}

} // namespace layerlint
