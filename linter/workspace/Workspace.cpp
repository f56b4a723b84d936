#include "workspace/Workspace.h"

#include "support/FileTypes.h"
#include "support/Paths.h"
#include "workspace/FileTable.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {
namespace {

IgnoredPaths findIgnored(Expected<Strings> paths, StringRef project) {
  IgnoredPaths ignored;
  if (!paths)
    ignored.trouble = causeOf(paths.takeError());
  else if (llvm::any_of(*paths, [&](StringRef path) { return pathBelow(path, project); }))
    ignored.coversProject = true;
  else
    ignored.paths.insert(paths->begin(), paths->end());
  return ignored;
}

} // namespace

/// One search of the root for `Workspace::list`.
class Workspace::Lister {
public:
  explicit Lister(const Workspace &workspace) : workspace(workspace), files(workspace.files) {}

  Listing run() {
    const IgnoredPaths &atRoot = workspace.ignoredPaths();
    add(atRoot);
    pending.push_back(
        {workspace.rootFolder, atRoot.coversProject ? std::nullopt : workspace.repository});
    while (!pending.empty())
      search(pending.pop_back_val());
    llvm::sort(listing.files);
    return std::move(listing);
  }

private:
  struct Folder {
    std::string path;
    /// The innermost git work tree that holds it.
    std::optional<Git> git;
    /// git ignores the folder today. Only the files that the revision has there count.
    bool isIgnored = false;
  };

  void add(const IgnoredPaths &more) {
    ignored.insert(more.paths.keys().begin(), more.paths.keys().end());
    if (!more.trouble.empty())
      listing.gitTrouble = more.trouble;
  }

  /// For a folder that has a `.git` of its own. Returns false for a clone or work tree that the
  /// repository around it does not track, since that is not the project's code.
  bool enterWorkTree(Folder &folder) {
    std::optional<Git> nested = Git::at(folder.path, files);
    if (!nested)
      return true;
    if (folder.git)
      if (const auto tracked = llvm::expectedToOptional(folder.git->trackedPaths(folder.path));
          tracked && tracked->empty())
        return false;
    add(findIgnored(nested->ignoredPaths(), folder.path));
    folder.git = std::move(nested);
    return true;
  }

  /// A symlink is not followed, since its target is listed under its real path or lies outside.
  void search(Folder folder) {
    Expected<std::vector<FolderEntry>> entries = files.list(folder.path);
    if (!entries) {
      listing.unreadable.emplace_back(Location{folder.path}, causeOf(entries.takeError()), "");
      return;
    }
    const bool hasGit =
        llvm::any_of(*entries, [](const FolderEntry &entry) { return entry.name == ".git"; });
    if (hasGit && folder.path != workspace.rootFolder && !enterWorkTree(folder))
      return;
    listing.folders.push_back(folder.path);

    for (const FolderEntry &entry : *entries) {
      // git reads this file on our behalf, so the depfile has to name it.
      if (entry.name == ".gitignore")
        files.entryAt(joinPath(folder.path, entry.name));
      const bool isFile = entry.kind == EntryKind::File;
      if (!isFile && (entry.kind != EntryKind::Folder || entry.name.starts_with('.')))
        continue;
      std::string path = joinPath(folder.path, entry.name);
      const bool isIgnored = folder.isIgnored || ignored.contains(path);
      if (isIgnored && (files.isOverlayUnsaved() || !files.hasOverlayAtOrBelow(path)))
        continue;
      listing.hasIgnoredFiles = listing.hasIgnoredFiles || isIgnored;
      if (isFile)
        (usesPreprocessor(entry.name) ? listing.files : listing.otherFiles)
            .push_back(std::move(path));
      else if (workspace.buildFolderOf(path).empty())
        pending.push_back({std::move(path), folder.git, isIgnored});
      else
        addSourcesOfBuildFolder(path);
    }
  }

  void addSourcesOfBuildFolder(StringRef folder) {
    for (const StringRef path : workspace.sourcesInBuildFolder(folder).keys())
      if (usesPreprocessor(path) && files.kindAt(path) == EntryKind::File)
        listing.files.push_back(path.str());
  }

  const Workspace &workspace;
  const Snapshot &files;
  llvm::StringSet<> ignored;
  SmallVector<Folder, 0> pending;
  Listing listing;
};

Workspace::Workspace(std::string root, Snapshot snapshot, std::optional<Strings> ignoredByGit)
    : rootFolder(std::move(root)), files(std::move(snapshot)),
      repository(Git::around(rootFolder, files)), ignoredByGit(std::move(ignoredByGit)) {}

Workspace::Workspace(const Workspace &other, Snapshot snapshot)
    : Workspace(other.rootFolder, std::move(snapshot), other.ignoredByGit) {
  databaseFolders = other.databaseFolders;
}

void Workspace::addDatabaseFolder(StringRef folder) {
  const std::scoped_lock lock(mutex);
  databaseFolders.insert(folder);
  buildFolders.clear();
  buildFolderSources.clear();
}

bool Workspace::isBuildFolder(StringRef folder) const {
  auto has = [&](StringRef name) {
    return files.kindAt(joinPath(folder, name)) == EntryKind::File;
  };
  // After `cmake .`, a source folder is its own build, and what CMake generates lies in CMakeFiles.
  if (baseName(folder) == "CMakeFiles" || baseName(folder) == "bazel-out")
    return true;
  const bool hasBuildFiles = has("CMakeCache.txt") || has("build.ninja");
  if (!hasBuildFiles && !databaseFolders.contains(folder))
    return false;
  const bool holdsSources =
      pathBelow(rootFolder, folder) &&
      (has("CMakeLists.txt") || (!hasBuildFiles && holdsTrackedSource(folder)));
  return !holdsSources;
}

/// After `cd lib && bear -- make`, the compile database lies beside the sources.
bool Workspace::holdsTrackedSource(StringRef folder) const {
  return repository && !ignoredPaths().paths.contains(folder) &&
         llvm::any_of(
             llvm::expectedToOptional(repository->trackedPaths(folder)).value_or(Strings()),
             isSourceFile);
}

const IgnoredPaths &Workspace::ignoredPaths() const {
  std::call_once(ignoredOnce, [&] {
    if (repository)
      ignored = findIgnored(ignoredByGit ? *ignoredByGit : repository->ignoredPaths(), rootFolder);
  });
  return ignored;
}

/// The files that git tracks in a build folder. People wrote those, and the folder merely has a
/// build's files too. A build that was committed whole has none.
const llvm::StringSet<> &Workspace::sourcesInBuildFolder(StringRef folder) const {
  const std::scoped_lock lock(mutex);
  const auto [entry, isNew] = buildFolderSources.try_emplace(folder);
  llvm::StringSet<> &sources = entry->second;
  if (!isNew || !repository || !pathBelow(rootFolder, folder) || baseName(folder) == "CMakeFiles" ||
      ignoredPaths().paths.contains(folder))
    return sources;
  const Git git = Git::around(folder, files).value_or(*repository);
  for (const std::string &path :
       llvm::expectedToOptional(git.trackedPaths(folder)).value_or(Strings()))
    sources.insert(path);
  if (sources.contains(joinPath(folder, "CMakeCache.txt")) ||
      (databaseFolders.contains(folder) &&
       sources.contains(joinPath(folder, "compile_commands.json"))))
    sources.clear();
  return sources;
}

std::string Workspace::buildFolderOf(StringRef folder) const {
  if (folder.empty() || pathBelow(folder, rootFolder))
    return "";
  const std::scoped_lock lock(mutex);
  if (auto known = buildFolders.find(folder); known != buildFolders.end())
    return known->second;
  // A folder on another drive has no ancestor in common with the root.
  std::string found = hasParent(folder) ? buildFolderOf(folderOf(folder)) : "";
  if (found.empty() && isBuildFolder(folder))
    found = folder;
  return buildFolders[folder] = found;
}

bool Workspace::contains(StringRef path) const {
  return pathBelow(rootFolder, path) || !buildFolderOf(folderOf(path)).empty();
}

uint64_t Workspace::keyOfListing() const {
  const IgnoredPaths &all = ignoredPaths();
  uint64_t sum = hashOfContent(rootFolder + '\n' + all.trouble) + uint64_t{all.coversProject};
  for (const StringRef folder : databaseFolders.keys())
    sum += hashOfContent(("database\n" + folder).str());
  for (const StringRef path : files.overlaidPaths())
    if (isIgnored(path))
      sum += hashOfContent(("overlay\n" + path).str());
  // git's commands differ in whether they list the inside of a folder that ignores itself.
  for (const StringRef path : all.paths.keys())
    if (const std::optional<StringRef> below = pathBelow(rootFolder, path);
        below && !below->contains(CacheFolderName) && buildFolderOf(folderOf(path)).empty())
      sum += hashOfContent(path);
  return sum;
}

bool Workspace::isGenerated(StringRef path) const {
  const std::string buildFolder = buildFolderOf(folderOf(path));
  return !buildFolder.empty() && !sourcesInBuildFolder(buildFolder).contains(path);
}

bool Workspace::isIgnored(StringRef path) const {
  for (; pathBelow(rootFolder, path) && path != rootFolder; path = folderOf(path))
    if (ignoredPaths().paths.contains(path))
      return true;
  return false;
}

std::optional<std::string> Workspace::nameOf(StringRef path) const {
  const std::string buildFolder = isGenerated(path) ? buildFolderOf(folderOf(path)) : "";
  const std::optional<StringRef> below =
      pathBelow(buildFolder.empty() ? rootFolder : buildFolder, path);
  if (!below)
    return std::nullopt;
  return buildFolder.empty() ? below->str() : (BuildPrefix + *below).str();
}

std::string Workspace::resolve(StringRef path) const {
  return files.realPath(joinPath(rootFolder, path));
}

Listing Workspace::list() const { return Lister(*this).run(); }

} // namespace layerlint
