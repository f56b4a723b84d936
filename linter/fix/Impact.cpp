#include "fix/Impact.h"

#include <algorithm>

namespace layerlint {

Impact::Impact(const Codebase &codebase)
    : codebase(codebase), backward(codebase.graph(), RouteSearch::Direction::Backward) {
  for (const Edge &edge : codebase.graph().edges()) {
    const ast::Inclusion line{{edge.from, edge.line}, edge.to};
    allLines.add(line);
    if (edge.evidence != Evidence::Inactive)
      takenLines.add(line);
    if (edge.evidence == Evidence::Active)
      activeLines.add(line);
  }
}

const llvm::DenseSet<FileId> &Impact::includersOf(FileId file) {
  const auto [entry, isNew] = includers.try_emplace(file);
  if (isNew) {
    backward.run(file, [](EdgeId) { return true; });
    entry->second.insert(backward.files().begin(), backward.files().end());
  }
  return entry->second;
}

std::vector<FileId> Impact::filesThatLoseHeaders(ArrayRef<Position> removed, const Edits &before,
                                                 const Edits &after) {
  llvm::DenseSet<FileId> candidates;
  for (const Position line : removed)
    candidates.insert(includersOf(line.file).begin(), includersOf(line.file).end());

  std::vector<FileId> files;
  for (const FileId file : candidates) {
    auto losesIn = [&](const IncludeReachability &table) {
      return table.reachOf(file, after).size() < table.reachOf(file, before).size();
    };
    if (losesIn(takenLines) || losesIn(allLines))
      files.push_back(file);
  }
  std::ranges::sort(files, {}, [&](FileId file) { return codebase.pathOf(file); });
  return files;
}

bool Impact::isCompiledWith(FileId file, ArrayRef<Position> lines) const {
  const Reach reach = activeLines.reachOf(file, {});
  return llvm::any_of(
      lines, [&](Position line) { return line.file == file || reach.contains(line.file); });
}

void Impact::addLibraryLines(const IncludeReachability &parsed) {
  const Workspace &workspace = codebase.project().workspace();
  auto isInProject = [&](FileId file) { return workspace.nameOf(codebase.pathOf(file)); };
  for (const ast::Inclusion &line : parsed.all()) {
    if (line.at.file == NoId || isInProject(line.target))
      continue;
    const StringRef spelling = StringRef(line.header).drop_front().drop_back();
    for (IncludeReachability *table : {&takenLines, &allLines}) {
      if (const std::optional<FileId> leaf = codebase.graph().find(("<" + spelling + ">").str()))
        table->add({{*leaf, 1}, line.target});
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
