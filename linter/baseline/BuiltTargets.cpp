#include "baseline/OtherBuilds.h"
#include "graph/RouteSearch.h"
#include "support/FileTypes.h"
#include "support/Paths.h"

namespace layerlint {

BuiltTargets::BuiltTargets(std::unique_ptr<TargetModel> targets, const IncludeGraph &graph)
    : model(std::move(targets)), graph(graph), index(graph),
      isReadByUnbuiltSource(graph.files().size()) {
  std::vector<SmallVector<StringRef, 1>> ownersOf(graph.files().size());
  llvm::StringMap<std::set<StringRef>> ownersInFolder;
  model->forEachOwnerName(/*hidesObjectLibraries=*/false, [&](FileId file, StringRef name) {
    targetNames.insert(name);
    ownersOf[file].push_back(name);
    ownersInFolder[folderOf(graph.file(file).name)].insert(name);
  });

  std::vector<FileId> unbuilt;
  for (const FileId file : graph.fileIds()) {
    const StringRef name = graph.file(file).name;
    if (!graph.isProjectFile(file) || !isSourceFile(name) ||
        model->ownership[file].reason == Ownership::Reason::Compiled)
      continue;
    unbuilt.push_back(file);
    foldersWithUnbuiltSource.insert(folderOf(name));
    for (const StringRef from : ownersInFolder[folderOf(name)])
      for (const EdgeId edge : graph.edgesFrom(file))
        for (const StringRef to : ownersOf[graph.edge(edge).to])
          unbuiltPairs.emplace(from, to);
  }
  RouteSearch search(graph, RouteSearch::Direction::Forward);
  search.run(unbuilt, [](EdgeId) { return true; });
  for (const FileId file : search.files())
    isReadByUnbuiltSource.set(file);
}

/// A header that only its folder gives to a target may belong to an unbuilt source beside it.
bool BuiltTargets::hasSureOwner(StringRef name) const {
  const std::optional<FileId> file = index.find(name);
  if (!file || !graph.isProjectFile(*file))
    return true;
  const Ownership &ownership = model->ownership[*file];
  return !ownership.owners.empty() && (ownership.reason <= Ownership::Reason::SameStem ||
                                       !foldersWithUnbuiltSource.contains(folderOf(name)));
}

/// Unless the link is there, a finding in a header depends on which targets compile the line.
bool BuiltTargets::canJudgeLink(const FindingKey &key) const {
  const std::optional<FileId> file = index.find(key.file), target = index.find(key.target);
  if (!file || !target ||
      (!key.from.empty() && !(targetNames.contains(key.from) && targetNames.contains(key.to))))
    return false;
  const TargetGraph &links = model->links;
  const TargetList &from = model->ownership[*file].owners, &to = model->ownership[*target].owners;
  const bool needsPublicLink = key.kind == toString(FindingKind::Leaked) || key.kind.empty();
  auto isLinked = [&](TargetId id) {
    return containsAny(needsPublicLink ? links.exportedBy(id) : links.visibleTo(id), to);
  };
  return !to.empty() && llvm::all_of(from, [&](TargetId id) { return links.hasKnownLinks(id); }) &&
         (!isReadByUnbuiltSource[*file] || llvm::any_of(from, isLinked));
}

bool BuiltTargets::canJudge(const FindingKey &key, const FindingExtent &entry,
                            bool isOfLinksRule) const {
  auto isSure = [&](StringRef name) { return hasSureOwner(name); };
  if (!llvm::all_of(
          ArrayRef<StringRef>{key.file, key.target, entry.exampleFile, entry.exampleTarget},
          isSure) ||
      !llvm::all_of(entry.sources.names(), isSure))
    return false;
  if (isOfLinksRule)
    return key.target.empty() || canJudgeLink(key);
  return !key.isPairOfParts() || foldersWithUnbuiltSource.empty() ||
         (targetNames.contains(key.from) && targetNames.contains(key.to) &&
          !unbuiltPairs.contains({key.from, key.to}));
}

} // namespace layerlint
