#include "scan/assemble/GuessedRoutes.h"

namespace layerlint {
namespace {

class GuessFollower {
public:
  GuessFollower(const IncludeGraph &graph, const ScanState &state, ArrayRef<FileId> fileIds)
      : graph(graph), state(state), fileIds(fileIds), guessesOfVisit(graph.edgeGroupCount()) {}

  /// Nothing if the unit takes no guessed edge.
  std::optional<std::vector<EdgeId>> edgesBehindGuesses(ArrayRef<ListId> visits) {
    std::vector<FileId> pending;
    for (const ListId visit : visits)
      if (hasGuess(visit))
        for (const EdgeId id : graph.edgeGroup(visit))
          pending.push_back(graph.hop(id).to);
    if (pending.empty())
      return std::nullopt;
    entered.clear();
    for (const ListId visit : visits)
      if (const NodeId node = state.visit(visit).file;
          node < fileIds.size() && fileIds[node] != NoId)
        entered.insert(fileIds[node]);

    std::vector<EdgeId> edges;
    while (!pending.empty()) {
      const FileId file = pending.back();
      pending.pop_back();
      if (!entered.insert(file))
        continue;
      for (const EdgeId id : graph.edgesFrom(file)) {
        if (!graph.edge(id).isAlwaysTaken)
          continue;
        edges.push_back(id);
        pending.push_back(graph.hop(id).to);
      }
    }
    return edges;
  }

private:
  bool hasGuess(ListId visit) {
    std::optional<bool> &known = guessesOfVisit[visit];
    if (!known)
      known =
          llvm::any_of(graph.edgeGroup(visit), [&](EdgeId id) { return graph.edge(id).isGuessed; });
    return *known;
  }

  const IncludeGraph &graph;
  const ScanState &state;
  ArrayRef<FileId> fileIds;
  std::vector<std::optional<bool>> guessesOfVisit;
  /// The files that the current unit has entered, really or through a guess.
  SparseSet entered;
};

} // namespace

llvm::BitVector setCommands(GraphEditor &editor, const ScanState &state,
                            ArrayRef<uint32_t> candidates, AssemblyRecord &record) {
  GuessFollower follower(editor.graph(), state, record.fileIds);
  llvm::BitVector isBehindGuess(editor.graph().edges().size());
  std::vector<uint32_t> guessingUnits;
  std::vector<SharedIds> groupsOfUnits;
  groupsOfUnits.reserve(state.units.size());
  for (const auto [index, scanned] : llvm::enumerate(state.units)) {
    const bool isCandidate = !candidates.empty() && candidates.front() == index;
    candidates = candidates.drop_front(isCandidate ? 1 : 0);
    if (scanned.unit.kind == UnitKind::ResolvedOnly)
      continue;
    SharedIds &groups = groupsOfUnits.emplace_back(scanned.result.visits);
    const auto edges = isCandidate ? follower.edgesBehindGuesses(*groups) : std::nullopt;
    if (edges)
      guessingUnits.push_back(index);
    if (!edges || edges->empty())
      continue;
    for (const EdgeId id : *edges)
      isBehindGuess.set(id);
    std::vector<uint32_t> more = groups->vec();
    more.push_back(editor.addGroup(*edges));
    groups = std::move(more);
  }
  record.guessingUnits = std::move(guessingUnits);
  editor.setCommands(std::move(groupsOfUnits));
  return isBehindGuess;
}

} // namespace layerlint
