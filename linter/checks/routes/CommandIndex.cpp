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
  Evidence worst = Evidence::Active;
  for (ArrayRef<EdgeId> rest = route; !rest.empty();) {
    const size_t includes = rest.take_until([&](EdgeId edge) { return isImport(edge); }).size();
    const ArrayRef<EdgeId> part = rest.take_front(includes + 1);
    worst = std::max(worst, evidenceInOneCommand(part));
    rest = rest.drop_front(part.size());
  }
  return worst;
}

Evidence CommandIndex::evidenceInOneCommand(ArrayRef<EdgeId> route) {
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

  // `frontier` has the includes from confirmed files to unconfirmed ones. A command that takes none
  // of them adds nothing, so it needs no search. Usually the first command confirms every file.
  std::vector<EdgeId> frontier;
  // `starts` has `file` and the imported files, each of which is compiled by its own commands.
  std::vector<FileId> starts{file};
  auto mayInclude = [&](EdgeId edge) { return !isImport(edge) && mayTake(edge); };
  auto extendFrontier = [&](size_t firstNew) {
    for (size_t next = firstNew; next < files.size(); ++next) {
      for (const EdgeId id : graph.edgesFrom(files[next])) {
        const Edge &edge = graph.edge(id);
        if (mayInclude(id)) {
          frontier.push_back(id);
        } else if (edge.evidence != Evidence::Inactive && mayTake(id) &&
                   confirmed.insert(edge.to)) {
          files.push_back(edge.to);
          starts.push_back(edge.to);
        }
      }
    }
    llvm::erase_if(frontier, [&](EdgeId edge) { return confirmed.contains(graph.edge(edge).to); });
  };
  extendFrontier(0);
  while (!starts.empty()) {
    const FileId start = starts.back();
    starts.pop_back();
    for (const CommandId command : commandsLeaving(start, mayInclude)) {
      if (llvm::none_of(frontier, [&](EdgeId edge) { return takes(command, edge); }))
        continue;
      search.run(start, [&](EdgeId edge) { return mayInclude(edge) && takes(command, edge); });
      const size_t firstNew = files.size();
      llvm::copy_if(search.files(), std::back_inserter(files),
                    [&](FileId found) { return confirmed.insert(found); });
      extendFrontier(firstNew);
    }
  }
  return files;
}

} // namespace layerlint
