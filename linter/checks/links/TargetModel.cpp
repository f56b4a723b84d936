#include "checks/links/TargetModel.h"

#include "commands/cmake/TargetsFile.h"
#include "support/InputError.h"
#include "support/Paths.h"
#include "support/Words.h"

namespace layerlint {
namespace {

llvm::StringMap<TargetList> targetsByListedFile(const CMakeTargets &targets) {
  llvm::StringMap<TargetList> listers;
  for (TargetId id = 0; id < targets.size(); ++id)
    for (const std::string &file : targets[id].listedFiles)
      if (TargetList &list = listers[file];
          targets[id].type != CMakeTarget::Type::InterfaceLibrary && !llvm::is_contained(list, id))
        list.push_back(id);
  return listers;
}

/// The targets that list all of `sources` that any target lists.
TargetList listersOfAll(ArrayRef<FileId> sources, const IncludeGraph &graph,
                        const llvm::StringMap<TargetList> &listers) {
  TargetList shared;
  for (const FileId source : sources) {
    const TargetList listing = listers.lookup(graph.file(source).path);
    if (shared.empty())
      shared = listing;
    else if (!listing.empty())
      llvm::erase_if(shared, [&](TargetId id) { return !llvm::is_contained(listing, id); });
  }
  return shared;
}

Expected<UnitTargets> findUnitTargets(const CMakeTargets &targets, const IncludeGraph &graph) {
  llvm::StringMap<SmallVector<std::pair<StringRef, TargetId>, 1>> objectFolders;
  for (TargetId id = 0; id < targets.size(); ++id)
    for (const std::string &folder : targets[id].objectFolders)
      objectFolders[baseName(folder)].emplace_back(folder, id);

  UnitTargets result(graph.units().size());
  std::optional<llvm::StringMap<TargetList>> listers;
  for (auto [unit, owners] : llvm::zip_equal(graph.units(), result)) {
    if (unit.evidence != Evidence::Active || unit.source == NoId)
      continue;
    const StringRef name = unit.cmakeTarget();
    if (const auto known = targets.ids.find(name); known != targets.ids.end()) {
      owners.push_back(known->second);
    } else if (name.empty()) {
      // From CMake 4.2 on, a build may choose short paths for its objects, which name no target.
      // `output` may start at the command's folder, or at the top of the build.
      const StringRef tail = folderOf(unit.output);
      for (const auto &[folder, id] : objectFolders.lookup(baseName(tail)))
        if (endsWithPath(folder, tail))
          owners = {id};
      if (!owners.empty())
        continue;
      if (!listers)
        listers = targetsByListedFile(targets);
      owners = listersOfAll(sourcesOf(graph, unit), graph, *listers);
    } else if (name.contains('@') || llvm::none_of(sourcesOf(graph, unit), [&](FileId source) {
                 return graph.isProjectFile(source);
               })) {
      // CMake adds targets after the script has run. They compile generated sources, as those that
      // verify header sets do, or have a name that no project may use, as `a@synth_0` has.
      continue;
    } else if (targets.isComplete) {
      return errorAt({targets.files.front()},
                     "the record of CMake's targets is out of date, because the compile database "
                     "has a target " +
                         inQuotes(name) + " that it lacks",
                     HowToWriteTargets);
    }
  }
  return result;
}

} // namespace

Expected<std::unique_ptr<TargetModel>> TargetModel::build(CMakeTargets targets,
                                                          const IncludeGraph &graph) {
  auto model = std::make_unique<TargetModel>(std::move(targets));
  if (Error error = findUnitTargets(model->targets, graph).moveInto(model->unitTargets))
    return error;
  model->ownership = findOwners(graph, model->targets, model->links, model->unitTargets);
  return model;
}

void TargetModel::forEachOwnerName(bool hidesObjectLibraries,
                                   llvm::function_ref<void(FileId, StringRef)> visit) const {
  for (const auto [file, owned] : llvm::enumerate(ownership)) {
    const TargetList shown = links.presentedAs(owned.owners);
    for (const TargetId id : shown)
      visit(file, targets[id].name);
    for (const TargetId id : owned.owners)
      if (!hidesObjectLibraries && !llvm::is_contained(shown, id))
        visit(file, targets[id].name);
  }
}

} // namespace layerlint
