#include "workspace/Workspace.h"

#include "support/FileTypes.h"
#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {
namespace {

/// Adds nothing if git ignores `folder` itself: a project in an ignored place is still checked.
void addIgnored(const Git &git, StringRef folder, llvm::StringSet<> &ignored, Listing &listing) {
  Expected<Strings> paths = git.ignoredPaths();
  if (!paths)
    listing.gitTrouble = causeOf(paths.takeError());
  else if (llvm::none_of(*paths, [&](StringRef path) { return pathBelow(path, folder); }))
    ignored.insert(paths->begin(), paths->end());
}

} // namespace

Workspace::Workspace(std::string root, Snapshot snapshot)
    : rootFolder(std::move(root)), files(std::move(snapshot)) {
  if (!files.isOverlaid(rootFolder))
    repository = Git::around(rootFolder);
}

void Workspace::addDatabaseFolder(StringRef folder) {
  const std::scoped_lock lock(mutex);
  databaseFolders.insert(folder);
  buildFolders.clear();
}

bool Workspace::isBuildFolder(StringRef folder) const {
  // After `cmake .` the root itself is the build, and what CMake generates lies in CMakeFiles.
  return databaseFolders.contains(folder) || baseName(folder) == "CMakeFiles" ||
         files.entryAt(joinPath(folder, "CMakeCache.txt")).kind == EntryKind::File ||
         files.entryAt(joinPath(folder, "build.ninja")).kind == EntryKind::File;
}

std::string Workspace::buildFolderOf(StringRef folder) const {
  if (folder.empty() || pathBelow(folder, rootFolder))
    return "";
  const std::scoped_lock lock(mutex);
  if (auto known = buildFolders.find(folder); known != buildFolders.end())
    return known->second;
  std::string found = buildFolderOf(folderOf(folder));
  if (found.empty() && isBuildFolder(folder))
    found = folder;
  return buildFolders[folder] = found;
}

std::optional<std::string> Workspace::nameOf(StringRef path) const {
  const std::string buildFolder = buildFolderOf(folderOf(path));
  const std::optional<StringRef> below =
      pathBelow(buildFolder.empty() ? rootFolder : buildFolder, path);
  if (!below)
    return std::nullopt;
  return (buildFolder.empty() ? "" : BuildPrefix.str()) + below->str();
}

std::string Workspace::resolve(StringRef path) const {
  return files.realPath(joinPath(rootFolder, path));
}

Listing Workspace::list() const {
  Listing listing;
  llvm::StringSet<> ignored;
  if (repository)
    addIgnored(*repository, rootFolder, ignored, listing);

  // A symlink is not followed, since its target is listed under its real path or lies outside.
  Strings pending{rootFolder};
  while (!pending.empty()) {
    const std::string folder = std::move(pending.back());
    pending.pop_back();
    Expected<std::vector<FolderEntry>> entries = files.list(folder);
    if (!entries) {
      listing.unreadable.emplace_back(Location{folder}, causeOf(entries.takeError()), "");
      continue;
    }
    listing.folders.push_back(folder);
    if (folder != rootFolder &&
        llvm::any_of(*entries, [](const FolderEntry &entry) { return entry.name == ".git"; }))
      if (const std::optional<Git> nested = Git::at(folder))
        addIgnored(*nested, folder, ignored, listing);

    for (const FolderEntry &entry : *entries) {
      if (entry.name == ".gitignore")
        listing.ignoreFiles.push_back(joinPath(folder, entry.name));
      const bool isCode = entry.kind == EntryKind::File && isCFamilyFile(entry.name);
      if (!isCode && (entry.kind != EntryKind::Folder || entry.name.starts_with('.')))
        continue;
      std::string path = joinPath(folder, entry.name);
      if (ignored.contains(path) && !files.isOverlaid(path))
        continue;
      if (isCode)
        listing.files.push_back(std::move(path));
      else if (buildFolderOf(path).empty())
        pending.push_back(std::move(path));
    }
  }
  llvm::sort(listing.files);
  return listing;
}

} // namespace layerlint
