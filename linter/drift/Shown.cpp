#include "drift/Shown.h"

namespace layerlint {

Shown::Shown(const Ledger &ledger)
    : ledger(ledger), nodes(ledger.catalog.files.size()), atMost(nodes), firstMet(nodes),
      scratch(nodes) {}

void Shown::open(const PlacedMap &placed, Direction way) {
  current = &placed;
  direction = way;
  nodes.clear();
  hasAnonymous = isMeasured = false;
  for (const auto &[node, file] : llvm::enumerate(placed.files)) {
    if (file == NoId)
      continue;
    nodes.insert(file, uint32_t(node));
    hasAnonymous = hasAnonymous || ledger.catalog.files[file].isAnonymous();
  }
}

void Shown::spread(DocId start, FileTable &distances,
                   llvm::function_ref<bool(const Link &)> follows) const {
  if (!distances.insert(start, 0))
    return;
  SmallVector<DocId, 64> queue{start};
  for (size_t next = 0; next < queue.size(); ++next) {
    const DocId file = queue[next];
    for (const Link *link : ledger.links.from(file, direction)) {
      const DocId far = link->far(direction);
      const bool mayBeHere =
          contains(far) || ledger.catalog.files[far].standing != Standing::Linked;
      if (mayBeHere && !distances.contains(far) && follows(*link)) {
        distances.insert(far, distances[file] + 1);
        queue.push_back(far);
      }
    }
  }
}

void Shown::measure() {
  atMost.clear();
  spread(current->subject(), atMost,
         [&](const Link &link) { return link.strength == Strength::Must && !link.isMissing; });
  scratch.clear();
  spread(current->subject(), scratch, [](const Link &link) { return !link.isMissing; });
  deepest = 0;
  for (const DocId file : current->files)
    if (file != NoId && scratch.contains(file))
      deepest = std::max(deepest, scratch[file]);
  measureAsDoxygenDoes();
  isMeasured = true;
}

/// MAX_DOT_GRAPH_DEPTH does not apply to the true distance. Doxygen walks depth first, and when it
/// finds a shorter way to a file, it does not shorten the ways to what that file includes.
void Shown::measureAsDoxygenDoes() {
  firstMet.clear();
  firstMet.insert(current->subject(), 0);
  std::vector<uint32_t> recorded(current->files.size(), NoId);
  recorded.front() = 0;
  SmallVector<ArrayRef<Link *>> stack{ledger.links.from(current->subject(), direction)};
  while (!stack.empty()) {
    if (stack.back().empty()) {
      stack.pop_back();
      continue;
    }
    const Link &link = *stack.back().front();
    stack.back() = stack.back().drop_front();
    const DocId far = link.far(direction);
    if (link.isMissing || (link.strength != Strength::Must && !contains(far)))
      continue;
    const auto depth = uint32_t(stack.size());
    if (contains(far))
      recorded[nodeOf(far)] = std::min(recorded[nodeOf(far)], depth);
    if (firstMet.insert(far, depth))
      stack.push_back(ledger.links.from(far, direction));
  }
  std::erase(recorded, NoId);
  deepestRecorded = std::ranges::max(recorded);
}

bool Shown::wouldSurviveCut(const Link &link) {
  const DocId near = direction == Direction::Includes ? link.includer : link.included;
  if (near == current->subject() || !ledger.mayBeCut(current->map))
    return true;
  if (link.isDrawn && !link.isMissing)
    return false;
  if (!isMeasured)
    measure();
  // DOT_GRAPH_MAX_NODES cuts breadth first, so all that is nearer than the deepest node survives.
  const DoxygenSettings *settings = ledger.catalog.settings;
  return atMost.contains(near) && atMost[near] + 1 < deepest &&
         (link.isMissing || (settings && settings->maxDepth == 0) ||
          firstMet[near] < deepestRecorded);
}

} // namespace layerlint
