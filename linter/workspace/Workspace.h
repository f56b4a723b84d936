// The project on disk: its root, its build folders, and which files belong to it.
#pragma once

#include "support/InputError.h"
#include "workspace/Snapshot.h"

#include <mutex>

namespace layerlint {

inline constexpr StringRef BuildPrefix = "@build/";

struct Listing {
  /// Real paths of the C and C++ files, sorted.
  Strings files;
  /// Every folder that was searched.
  Strings folders;
  /// The `.gitignore` files in those folders.
  Strings ignoreFiles;
  std::vector<InputError> unreadable;
  /// Why git's ignore rules could not be applied, if so.
  std::string gitTrouble;
};

class Workspace {
public:
  /// `root` is a real path.
  explicit Workspace(std::string root, Snapshot snapshot = {})
      : rootFolder(std::move(root)), files(std::move(snapshot)) {}

  const std::string &root() const { return rootFolder; }
  Snapshot &snapshot() { return files; }
  const Snapshot &snapshot() const { return files; }

  /// Declares the folder of a compile database in use, which changes the names of its files.
  void addDatabaseFolder(StringRef folder);

  /// The outermost build folder that is `folder` or lies above it; empty if there is none.
  std::string buildFolderOf(StringRef folder) const;

  /// `src/a.h` or `@build/config.h` for a real path; nothing for a file outside the project.
  std::optional<std::string> nameOf(StringRef path) const;

  /// A path from the config, made real.
  std::string resolve(StringRef path) const;

  /// The C and C++ files that git does not ignore, outside hidden folders and build folders.
  Listing list() const;

private:
  bool isBuildFolder(StringRef folder) const;

  std::string rootFolder;
  Snapshot files;
  llvm::StringSet<> databaseFolders;
  mutable std::recursive_mutex mutex;
  mutable llvm::StringMap<std::string> buildFolders;
};

} // namespace layerlint
