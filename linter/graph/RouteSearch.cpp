#include "graph/RouteSearch.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace layerlint {

void RouteSearch::visit(const Visit &arrival, const ConditionTable *conditions) {
  if (seen.insert(arrival.file)) {
    order.push_back(arrival.file);
    firstVisit[arrival.file] = visits.size();
    return visits.push_back(arrival);
  }
  if (conditions == nullptr)
    return;
  // A later visit has a longer route, so it is of use only if it allows a condition that the
  // earlier ones rule out. The number of visits is bounded to keep the search linear.
  constexpr unsigned MaxVisitsPerFile = 32;
  uint32_t last = firstVisit[arrival.file];
  for (unsigned count = 1;; last = visits[last].next) {
    if (conditions->implies(arrival.condition, visits[last].condition) ||
        ++count > MaxVisitsPerFile)
      return;
    if (visits[last].next == NoId)
      break;
  }
  visits[last].next = visits.size();
  visits.push_back(arrival);
}

void RouteSearch::run(ArrayRef<FileId> starts, EdgeTest mayTake, ConditionTable *conditions) {
  firstVisit.resize(graph.files().size());
  seen.clear();
  visits.clear();
  order.clear();
  for (const FileId start : starts)
    visit({start, NoId, NoId, Unconditional}, conditions);

  for (uint32_t index = 0; index < visits.size(); ++index) {
    const Visit here = visits[index];
    auto follow = [&](EdgeId id) {
      ++steps;
      if (!mayTake(id))
        return;
      const std::optional<ConditionId> condition =
          conditions != nullptr
              ? conditions->strongerOf(here.condition, conditions->conditionOf(id))
              : Unconditional;
      if (condition)
        visit({isForward ? graph.hop(id).to : graph.hop(id).from, id, index, *condition},
              conditions);
    };
    if (followsImplicit && isForward)
      graph.forAllEdgesFrom(here.file, follow);
    else if (followsImplicit)
      graph.forAllEdgesInto(here.file, follow);
    else if (isForward)
      llvm::for_each(graph.edgesFrom(here.file), follow);
    else
      llvm::for_each(graph.edgesInto(here.file), follow);
  }
}

Route RouteSearch::routeOfVisit(uint32_t index) const {
  Route edges;
  for (; visits[index].parent != NoId; index = visits[index].parent)
    edges.push_back(visits[index].edge);
  if (isForward)
    std::ranges::reverse(edges);
  return edges;
}

std::optional<Route> RouteSearch::route(FileId file) const {
  return reached(file) ? std::optional(routeOfVisit(firstVisit[file])) : std::nullopt;
}

SmallVector<Route, 1> RouteSearch::routes(FileId file) const {
  SmallVector<Route, 1> all;
  for (uint32_t index = reached(file) ? firstVisit[file] : NoId; index != NoId;
       index = visits[index].next)
    all.push_back(routeOfVisit(index));
  return all;
}

} // namespace layerlint
