#include "checks/routes/CommandIndex.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <cassert>
#include <numeric>

namespace layerlint {

void CommandIndex::build() {
  first.assign(graph.edges().size() + 2, 0);
  for (const CommandEdges &command : graph.commands())
    for (const EdgeId edge : graph.edgesOf(command))
      ++first[edge + 2];
  std::partial_sum(first.begin(), first.end(), first.begin());
  commandIds.resize(first.back());
  for (const auto [id, command] : llvm::enumerate(graph.commands()))
    for (const EdgeId edge : graph.edgesOf(command))
      commandIds[first[edge + 1]++] = id;
  assert(first[graph.edges().size()] == commandIds.size() && "the edges' ranges fill the table");
}

ArrayRef<CommandId> CommandIndex::commandsTaking(EdgeId edge) {
  if (first.empty())
    build();
  return ArrayRef(commandIds).slice(first[edge], first[edge + 1] - first[edge]);
}

bool CommandIndex::takes(CommandId command, EdgeId edge) {
  return std::ranges::binary_search(commandsTaking(edge), command);
}

std::vector<CommandId> CommandIndex::commandsLeaving(FileId file, EdgeTest counts) {
  std::vector<CommandId> all;
  for (const EdgeId edge : graph.edgesFrom(file)) {
    if (!counts(edge))
      continue;
    std::vector<CommandId> merged;
    std::ranges::set_union(all, commandsTaking(edge), std::back_inserter(merged));
    all = std::move(merged);
  }
  return all;
}

Evidence CommandIndex::evidenceOf(const Route &route) {
  if (route.size() == 1)
    return graph.edge(route.front()).evidence;
  const EdgeId rarest = *std::ranges::min_element(
      route, {}, [&](EdgeId edge) { return commandsTaking(edge).size(); });
  for (const CommandId command : commandsTaking(rarest))
    if (llvm::all_of(route, [&](EdgeId edge) { return takes(command, edge); }))
      return graph.commands()[command].evidence;
  return Evidence::Inactive;
}

std::vector<FileId> CommandIndex::reachedFrom(FileId file, EdgeTest mayTake) {
  std::vector<FileId> files{file};
  confirmed.clear();
  confirmed.insert(file);

  // `frontier` has the edges from confirmed files to unconfirmed ones. A command that takes none of
  // them adds nothing, so it needs no search. Usually the first command confirms every file.
  std::vector<EdgeId> frontier;
  auto extendFrontier = [&](size_t firstNew) {
    for (const FileId from : ArrayRef(files).drop_front(firstNew))
      llvm::copy_if(graph.edgesFrom(from), std::back_inserter(frontier), mayTake);
    llvm::erase_if(frontier, [&](EdgeId edge) { return confirmed.contains(graph.edge(edge).to); });
  };
  extendFrontier(0);
  for (const CommandId command : commandsLeaving(file, mayTake)) {
    if (llvm::none_of(frontier, [&](EdgeId edge) { return takes(command, edge); }))
      continue;
    search.run(file, [&](EdgeId edge) { return mayTake(edge) && takes(command, edge); });
    const size_t firstNew = files.size();
    llvm::copy_if(search.files(), std::back_inserter(files),
                  [&](FileId found) { return confirmed.insert(found); });
    extendFrontier(firstNew);
  }
  return files;
}

} // namespace layerlint
