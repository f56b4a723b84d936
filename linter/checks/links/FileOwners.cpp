#include "checks/links/FileOwners.h"

#include "support/FileTypes.h"
#include "support/Paths.h"
#include "workspace/Workspace.h"

#include <llvm/ADT/StringSet.h>

#include <cassert>
#include <set>

namespace layerlint {
namespace {

using Reason = Ownership::Reason;

/// Adds `id` to a sorted list. Returns false if it is there already.
bool insertTarget(TargetList &list, TargetId id) {
  auto *position = llvm::lower_bound(list, id);
  if (position != list.end() && *position == id)
    return false;
  list.insert(position, id);
  return true;
}

/// What the targets say about one folder.
struct FolderFacts {
  StringRef path;
  /// Null for the outermost folder.
  FolderFacts *parent = nullptr;
  /// The libraries that have it among their `INTERFACE_INCLUDE_DIRECTORIES`.
  TargetList exporters;
  /// The targets that compile a source in it or below it.
  TargetList compilersBelow;
  /// The owners that all decided files directly in it share. Unset if it has no such file.
  std::optional<TargetList> sharedOwners;
  /// The targets that own at least one decided file directly in it.
  TargetList someOwners;
  /// For the sources directly in it that several targets compile: those targets.
  std::set<TargetList> sharedSourceCompilers;
  /// Whether a decided file below it belongs to another unit than that of its only exporter.
  bool hasForeignFile = false;
};

class OwnerFinder {
public:
  OwnerFinder(const IncludeGraph &graph, const CMakeTargets &targets, const TargetGraph &links)
      : graph(graph), targets(targets), links(links), homeFolders(targets.size()) {}

  std::vector<Ownership> find(const UnitTargets &unitTargets) {
    for (const auto [unit, owners] : llvm::zip_equal(graph.units(), unitTargets))
      for (const TargetId target : owners)
        for (const FileId source : sourcesOf(graph, unit))
          addSource(graph.file(source).path, target);
    addExcludedSources();
    for (const FileId file : graph.fileIds())
      addHeadersWithStemOf(file);
    for (TargetId id = 0; id < targets.size(); ++id)
      addHeadersNamedBy(id);
    for (const auto &[path, ownership] : decided)
      recordInFolders(path, ownership);

    std::vector<Ownership> result;
    for (const FileId id : graph.fileIds()) {
      const File &file = graph.file(id);
      Ownership &ownership = result.emplace_back();
      if (file.isMissing)
        ownership = ownershipOfMissing(file);
      else if (file.kind != FileKind::Outside)
        ownership = ownershipOf(file);
      addCompilersOfOwnSource(id, ownership);
    }
    return result;
  }

private:
  FolderFacts &factsOf(StringRef path) {
    auto [entry, isNew] = folders.try_emplace(path);
    FolderFacts &facts = entry->second;
    if (isNew) {
      facts.path = entry->first();
      facts.parent = hasParent(path) ? &factsOf(folderOf(path)) : nullptr;
    }
    return facts;
  }

  /// A better reason replaces the owners that a worse one gave.
  void addOwner(StringRef path, TargetId target, Reason reason) {
    Ownership &known = decided[path];
    if (reason < known.reason)
      known = {reason};
    if (reason == known.reason)
      insertTarget(known.owners, target);
  }

  void addSource(StringRef path, TargetId target) {
    addOwner(path, target, Reason::Compiled);
    homeFolders[target].insert(folderOf(path));
    for (FolderFacts *folder = &factsOf(folderOf(path));
         folder != nullptr && insertTarget(folder->compilersBelow, target);)
      folder = folder->parent;
  }

  /// The commands of excluded sources are not scanned. If their targets were ignored too, the
  /// headers beside those sources would be given to other targets.
  void addExcludedSources() {
    llvm::StringSet<> excluded;
    for (const File &file : graph.files())
      if (file.kind == FileKind::Excluded && isSourceFile(file.path))
        excluded.insert(file.path);
    for (TargetId id = 0; id < targets.size() && !excluded.empty(); ++id)
      for (const std::string &path : targets[id].listedFiles)
        if (targets[id].type != CMakeTarget::Type::InterfaceLibrary && excluded.contains(path))
          addSource(path, id);
  }

  /// Whether the folders that hold `header` but not `source` have no code of another unit below.
  bool isOnlyCodeNear(StringRef header, StringRef source, TargetId target) {
    const TargetSet &unit = links.unitOf(target);
    for (const FolderFacts *folder = &factsOf(folderOf(header));
         folder != nullptr && !pathBelow(folder->path, source); folder = folder->parent)
      if (!llvm::all_of(folder->compilersBelow, [&](TargetId other) { return unit.test(other); }))
        return false;
    return true;
  }

  void addHeadersWithStemOf(FileId file) {
    const StringRef source = graph.file(file).path;
    const auto known = decided.find(source);
    if (known == decided.end() || known->second.reason != Reason::Compiled)
      return;
    const TargetList compilers = known->second.owners;
    for (const EdgeId edge : graph.edgesFrom(file)) {
      const StringRef header = graph.file(graph.edge(edge).to).path;
      if (graph.edge(edge).evidence != Evidence::Active || header.empty() ||
          stemOf(header) != stemOf(source))
        continue;
      for (const TargetId target : compilers) {
        // In another folder, the same stem may be chance, as with format.cpp and fmt/format.h.
        if (folderOf(header) != folderOf(source) &&
            !(links.isLinkable(target) && isOnlyCodeNear(header, source, target)))
          continue;
        homeFolders[target].insert(folderOf(header));
        for (const TargetId owner : compilers)
          addOwner(header, owner, Reason::SameStem);
      }
    }
  }

  void addHeadersNamedBy(TargetId id) {
    const CMakeTarget &target = targets[id];
    for (const Strings *headers : {&target.publicHeaders, &target.privateHeaders})
      for (const std::string &header : *headers)
        addOwner(header, id, Reason::Declared);
    // Projects also list the headers of other libraries, to make an IDE show them.
    for (const std::string &file : target.listedFiles) {
      auto holdsFile = [&](StringRef folder) { return pathBelow(folder, file).has_value(); };
      if (!isSourceFile(file) && (homeFolders[id].contains(folderOf(file)) ||
                                  llvm::any_of(target.exportedFolders, holdsFile)))
        addOwner(file, id, Reason::Listed);
    }
    if (target.isLibrary())
      for (const std::string &folder : target.exportedFolders)
        insertTarget(factsOf(folder).exporters, id);
  }

  void recordInFolders(StringRef file, const Ownership &ownership) {
    const TargetList &owners = ownership.owners;
    FolderFacts *folder = &factsOf(folderOf(file));
    if (ownership.reason == Reason::Compiled && owners.size() > 1)
      folder->sharedSourceCompilers.insert(owners);
    for (const TargetId owner : owners)
      insertTarget(folder->someOwners, owner);
    if (!folder->sharedOwners)
      folder->sharedOwners = owners;
    llvm::erase_if(*folder->sharedOwners,
                   [&](TargetId owner) { return !llvm::is_contained(owners, owner); });
    for (; folder != nullptr; folder = folder->parent)
      if (folder->exporters.size() == 1 &&
          !containsAny(links.unitOf(folder->exporters.front()), owners))
        folder->hasForeignFile = true;
  }

  /// The libraries that export `start` or a folder above it, and that `isWanted` accepts.
  static TargetList exportersOf(const FolderFacts &start,
                                llvm::function_ref<bool(TargetId)> isWanted) {
    TargetList found;
    for (const FolderFacts *folder = &start; folder != nullptr; folder = folder->parent)
      for (const TargetId exporter : folder->exporters)
        if (isWanted(exporter))
          insertTarget(found, exporter);
    return found;
  }

  /// The folder in a missing header's name may only mirror the one where it will be generated. So
  /// it has an owner only if a target names it.
  Ownership ownershipOfMissing(const File &file) {
    if (decidedByBaseName.empty())
      for (const StringRef path : decided.keys())
        decidedByBaseName[baseName(path)].push_back(path);
    Ownership ownership;
    for (const StringRef path : decidedByBaseName.lookup(baseName(file.name))) {
      if (!endsWithPath(path, file.name))
        continue;
      ownership.reason = Reason::Listed;
      for (const TargetId owner : decided.at(path).owners)
        insertTarget(ownership.owners, owner);
    }
    return ownership;
  }

  /// A header's own source has its stem, includes it, and lies beside it or belongs to an owner. If
  /// it has none, the sources beside it that an owner compiles stand for it.
  void addCompilersOfOwnSource(FileId header, Ownership &ownership) {
    if (ownership.owners.empty())
      return;
    const StringRef path = graph.file(header).path;
    auto isOwner = [&](TargetId id) { return llvm::is_contained(ownership.owners, id); };
    auto addProviders = [&](const TargetList &compilers) {
      for (const TargetId compiler : compilers)
        if (!isOwner(compiler))
          insertTarget(ownership.otherProviders, compiler);
    };
    bool hasOwnSource = false;
    for (const EdgeId edge : graph.edgesInto(header)) {
      const StringRef source = graph.file(graph.edge(edge).from).path;
      const auto known = stemOf(source) == stemOf(path) ? decided.find(source) : decided.end();
      if (known != decided.end() && known->second.reason == Reason::Compiled &&
          (folderOf(source) == folderOf(path) || llvm::any_of(known->second.owners, isOwner))) {
        hasOwnSource = true;
        addProviders(known->second.owners);
      }
    }
    if (!hasOwnSource)
      for (const TargetList &compilers : factsOf(folderOf(path)).sharedSourceCompilers)
        if (llvm::any_of(compilers, isOwner))
          addProviders(compilers);
  }

  Ownership ownershipOf(const File &file) {
    const FolderFacts &folder = factsOf(folderOf(file.path));
    auto hasNoFiles = [&](TargetId id) { return targets[id].isInterfaceWithoutFiles(); };
    if (const auto known = decided.find(file.path); known != decided.end()) {
      Ownership ownership = known->second;
      if (ownership.reason == Reason::SameStem)
        ownership.otherProviders = exportersOf(folder, hasNoFiles);
      return ownership;
    }
    const FolderFacts *exported = &folder;
    while (exported != nullptr && exported->exporters.empty())
      exported = exported->parent;
    if (exported != nullptr && exported->exporters.size() == 1 && !exported->hasForeignFile)
      return {Reason::ExportedFolder, exported->exporters};
    // An `INTERFACE` library without files may own any header that it exports, and a build folder
    // mixes the generated files of many targets. In both cases the neighbours prove nothing.
    if (!folder.sharedOwners || folder.sharedOwners->empty() ||
        file.name.starts_with(BuildPrefix) || !exportersOf(folder, hasNoFiles).empty())
      return {};
    // Some projects compile the same sources into one large library and into several small ones.
    // Only the large one owns the whole folder, but linking a small one provides the header too.
    auto ownsNeighbour = [&](TargetId id) {
      return llvm::is_contained(folder.someOwners, id) &&
             !llvm::is_contained(*folder.sharedOwners, id);
    };
    return {Reason::Neighbours, *folder.sharedOwners, exportersOf(folder, ownsNeighbour)};
  }

  const IncludeGraph &graph;
  const CMakeTargets &targets;
  const TargetGraph &links;
  /// The files whose owners follow from the targets' own files, by path.
  llvm::StringMap<Ownership> decided;
  llvm::StringMap<SmallVector<StringRef, 1>> decidedByBaseName;
  llvm::StringMap<FolderFacts> folders;
  /// For each target, the folders of its sources and of the headers that have their stems.
  std::vector<llvm::StringSet<>> homeFolders;
};

} // namespace

SmallVector<FileId> sourcesOf(const IncludeGraph &graph, const TranslationUnit &unit) {
  if (unit.source == NoId)
    return {};
  SmallVector<FileId> sources{unit.source};
  // A source in the build folder that includes other sources is a unity source.
  if (graph.file(unit.source).name.starts_with(BuildPrefix))
    for (const EdgeId id : graph.edgesOf(unit))
      if (const Edge &edge = graph.edge(id);
          edge.from == unit.source && isSourceFile(graph.file(edge.to).path))
        sources.push_back(edge.to);
  return sources;
}

std::vector<Ownership> findOwners(const IncludeGraph &graph, const CMakeTargets &targets,
                                  const TargetGraph &links, const UnitTargets &unitTargets) {
  assert(unitTargets.size() == graph.units().size());
  return OwnerFinder(graph, targets, links).find(unitTargets);
}

} // namespace layerlint
