// A snapshot seen as a project: its root, its build folders, and which files belong to it.
#pragma once

#include "support/InputError.h"
#include "support/Paths.h"
#include "workspace/Git.h"
#include "workspace/Snapshot.h"

#include <mutex>

namespace layerlint {

/// The result of searching the root for the project's C and C++ files.
struct Listing {
  /// Real paths, sorted.
  Strings files;
  /// The other regular files in the searched folders that git does not ignore, in no order.
  Strings otherFiles;
  /// Every folder that was searched.
  Strings folders;
  std::vector<InputError> unreadable;
  /// Why git's ignore rules could not be applied, if so.
  std::string gitTrouble;
  /// The revision has files where git ignores them today.
  bool hasIgnoredFiles = false;
};

/// What git ignores in one work tree.
struct IgnoredPaths {
  /// Files and folders.
  llvm::StringSet<> paths;
  /// git ignores the project itself. It is checked all the same, so `paths` is empty.
  bool coversProject = false;
  /// Why git could not be asked, if so.
  std::string trouble;
};

/// The const members are safe to call from any thread.
class Workspace {
public:
  /// `root` is a real path. `ignoredByGit` saves asking git for `Git::ignoredPaths`.
  explicit Workspace(std::string root, Snapshot snapshot = {},
                     std::optional<Strings> ignoredByGit = std::nullopt);

  /// A workspace like `other`, with other files, and with nothing looked up yet.
  Workspace(const Workspace &other, Snapshot snapshot);

  const std::string &root() const { return rootFolder; }
  Snapshot &snapshot() { return files; }
  const Snapshot &snapshot() const { return files; }
  /// The git work tree that holds the root, if any.
  const std::optional<Git> &git() const { return repository; }

  /// Declares the folder of a compile database in use, which changes the names of its files.
  void addDatabaseFolder(StringRef folder);

  /// The outermost build folder that is `folder` or lies above it; empty if there is none.
  std::string buildFolderOf(StringRef folder) const;

  /// Whether a real path lies below the root or in a build folder.
  bool contains(StringRef path) const;
  /// Whether a real path is that of a file which a build wrote.
  bool isGenerated(StringRef path) const;
  /// Whether git ignores a real path below the root, or a folder above it.
  bool isIgnored(StringRef path) const;
  /// `src/a.h` or `@build/config.h` for a real path; nothing for a file outside the project.
  std::optional<std::string> nameOf(StringRef path) const;

  /// The real path of a path from the config, which starts at the root.
  std::string resolve(StringRef path) const;

  /// A hash of all that `list` depends on and does not read through the snapshot.
  uint64_t keyOfListing() const;

  /// The C and C++ files that git does not ignore, outside hidden folders and untracked clones. Of
  /// a build folder, only the files that git tracks count.
  Listing list() const;

private:
  class Lister;

  bool isBuildFolder(StringRef folder) const;
  bool holdsTrackedSource(StringRef folder) const;
  const IgnoredPaths &ignoredPaths() const;
  const llvm::StringSet<> &sourcesInBuildFolder(StringRef folder) const;

  std::string rootFolder;
  Snapshot files;
  std::optional<Git> repository;
  std::optional<Strings> ignoredByGit;
  llvm::StringSet<> databaseFolders;
  mutable std::recursive_mutex mutex;
  mutable llvm::StringMap<std::string> buildFolders;
  mutable llvm::StringMap<llvm::StringSet<>> buildFolderSources;
  mutable std::once_flag ignoredOnce;
  mutable IgnoredPaths ignored;
};

} // namespace layerlint
