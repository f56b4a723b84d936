#include "fix/Impact.h"

#include <algorithm>

namespace layerlint {

Impact::Impact(const Codebase &codebase) : codebase(codebase) {
  for (const Edge &edge : codebase.graph().edges()) {
    const ast::Inclusion line{{nodeOf(edge.from), edge.line}, nodeOf(edge.to)};
    allLines.add(line);
    if (edge.evidence != Evidence::Inactive)
      takenLines.add(line);
    if (edge.evidence == Evidence::Active)
      activeLines.add(line);
  }
}

/// The graph has only a spelling for a header outside the project, so that gets an id which no
/// path has.
PathId Impact::nodeOf(FileId file) const {
  constexpr PathId FirstUnusedId = 1U << 31;
  const PathId path = codebase.pathIdOf(file);
  return path != NoId ? path : FirstUnusedId + file;
}

const llvm::DenseSet<PathId> &Impact::includersOf(PathId file) {
  const auto [entry, isNew] = includers.try_emplace(file);
  llvm::DenseSet<PathId> &found = entry->second;
  const IncludeGraph &graph = codebase.graph();
  std::vector<FileId> pending;
  if (const std::optional<FileId> start = graph.find(codebase.nameOf(file)); start && isNew)
    pending.push_back(*start);
  while (!pending.empty()) {
    const FileId next = pending.back();
    pending.pop_back();
    if (found.insert(nodeOf(next)).second)
      for (const EdgeId edge : graph.edgesInto(next))
        pending.push_back(graph.edge(edge).from);
  }
  return found;
}

std::vector<PathId> Impact::filesThatLoseHeaders(ArrayRef<Position> removed, const Edits &before,
                                                 const Edits &after) {
  llvm::DenseSet<PathId> candidates;
  for (const Position line : removed)
    candidates.insert(includersOf(line.file).begin(), includersOf(line.file).end());

  std::vector<PathId> files;
  for (const PathId file : candidates) {
    auto losesIn = [&](const IncludeReachability &table) {
      return table.reachOf(file, after).size() < table.reachOf(file, before).size();
    };
    if (losesIn(takenLines) || losesIn(allLines))
      files.push_back(file);
  }
  std::ranges::sort(files, {}, [&](PathId file) { return codebase.pathOf(file); });
  return files;
}

bool Impact::isCompiledWith(PathId file, ArrayRef<Position> lines) const {
  const Reach reach = activeLines.reachOf(file, {});
  return llvm::any_of(
      lines, [&](Position line) { return line.file == file || reach.contains(line.file); });
}

void Impact::addLibraryLines(const IncludeReachability &parsed) {
  const Workspace &workspace = codebase.project().workspace();
  auto isInProject = [&](PathId file) { return workspace.nameOf(codebase.pathOf(file)); };
  for (const ast::Inclusion &line : parsed.all()) {
    if (line.at.file == NoId || isInProject(line.target))
      continue;
    const StringRef spelling = StringRef(line.header).drop_front().drop_back();
    for (IncludeReachability *table : {&takenLines, &allLines}) {
      if (const std::optional<FileId> leaf = codebase.graph().find(("<" + spelling + ">").str()))
        table->add({{nodeOf(*leaf), 1}, line.target});
      if (!isInProject(line.at.file))
        table->add({line.at, line.target});
    }
  }
}

std::vector<Need> Impact::findGuessedNeeds(ArrayRef<ast::Use> uses, const Edits &before,
                                           const Edits &after) const {
  std::vector<Need> needs = findNeeds(uses, takenLines, before, after);
  llvm::append_range(needs, findNeeds(uses, allLines, before, after));
  return needs;
}

} // namespace layerlint
