#include "checks/routes/RouteSearch.h"

namespace layerlint {

void RouteSearch::visit(FileId file, EdgeId edge, uint32_t parent, unsigned conditions) {
  const uint32_t earlier = seen.insert(file) ? NoId : lastVisit[file];
  if (earlier == NoId)
    order.push_back(file);
  else if (visits[earlier].conditions <= conditions)
    return;
  lastVisit[file] = visits.size();
  visits.push_back({file, edge, parent, conditions, earlier});
}

void RouteSearch::run(ArrayRef<FileId> starts, EdgeTest mayTake) {
  lastVisit.resize(graph.files().size());
  seen.clear();
  visits.clear();
  order.clear();
  for (const FileId start : starts)
    visit(start, NoId, NoId, 0);

  for (uint32_t next = 0; next < visits.size(); ++next) {
    const Visit here = visits[next];
    auto follow = [&](EdgeId id) {
      ++steps;
      if (!mayTake(id))
        return;
      const Edge &edge = graph.edge(id);
      visit(isForward ? edge.to : edge.from, id, next,
            std::min(here.conditions + (edge.isConditional() ? 1 : 0), ManyConditions));
    };
    if (isForward)
      llvm::for_each(graph.edgesFrom(here.file), follow);
    else
      llvm::for_each(graph.edgesInto(here.file), follow);
  }
}

std::optional<Route> RouteSearch::route(FileId file, unsigned maxConditions) const {
  uint32_t chosen = NoId;
  for (uint32_t at = reached(file) ? lastVisit[file] : NoId;
       at != NoId && visits[at].conditions <= maxConditions; at = visits[at].earlier)
    chosen = at;
  if (chosen == NoId)
    return std::nullopt;

  Route edges;
  for (; visits[chosen].parent != NoId; chosen = visits[chosen].parent)
    edges.push_back(visits[chosen].edge);
  if (isForward)
    std::ranges::reverse(edges);
  return edges;
}

} // namespace layerlint
