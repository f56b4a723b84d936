#include "drift/compare/Differences.h"

namespace layerlint {

Difference &Differences::add(DifferenceKey key, const ResolvedMap &map, size_t node) {
  assert(node < map.nodes.size() && key.target < run.files.size());
  Difference &difference = entries[key];
  difference.maps.insert(map.name);
  difference.isOnlyInOldMaps = difference.isOnlyInOldMaps && map.omitsUnlinked;
  if (!difference.firstMap) {
    difference.firstMap = &map;
    difference.firstLine = map.nodes[node].line;
  }
  return difference;
}

Difference &Differences::addUndocumented(ExpectedEdge &edge, const ResolvedMap &map) {
  assert(edge.line != NoId && "only an edge of the code can be undocumented");
  edge.isUndocumented = true;
  return add({FindingKind::Undocumented, edge.includer, edge.included}, map, 0);
}

Difference &Differences::addStale(DocFileId includer, DocFileId included, const ResolvedMap &map,
                                  size_t node) {
  if (includer != NoId)
    expected.add(includer, included, Certainty::OnlyInDocs);
  if (run.files[included].state != FileState::Deleted)
    return add({FindingKind::Stale, includer, included}, map, node);
  // All includes of a deleted file are one difference.
  Difference &difference = add({FindingKind::Stale, NoId, included}, map, node);
  if (includer != NoId)
    difference.includers.insert(includer);
  return difference;
}

Difference *Differences::addStaleDirect(DocFileId includer, DocFileId included,
                                        const ResolvedMap &map, size_t node) {
  if (run.files[includer].state != FileState::Scanned) {
    expected.add(includer, included, Certainty::OnlyInDocs);
    return nullptr;
  }
  Difference &difference = addStale(includer, included, map, node);
  difference.isDirect = true;
  return &difference;
}

} // namespace layerlint
