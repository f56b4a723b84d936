// Snapshots of git's index and of commits. Nothing is checked out: the files that differ from the
// work tree are laid over it.
#pragma once

#include "workspace/GitStatus.h"
#include "workspace/Snapshot.h"

namespace layerlint {

class BlobReader;

/// A state of the repository. The default is the work tree.
struct Revision {
  enum class Kind : uint8_t { WorkTree, Index, Commit };

  Snapshot snapshot;
  Kind kind = Kind::WorkTree;
  /// The id, for a commit.
  std::string commit;
  /// The top of the work tree whose index or commit this is. Empty for the work tree itself.
  std::string repository;
  /// Files that are on the disk but not in the revision, such as untracked ones. They are still in
  /// `snapshot`, because only the config tells which of them are a build's output and have to stay.
  /// Ignored files always stay.
  Strings extraFiles;
  /// Submodules that lack the commit that the revision records. They show their work tree instead.
  std::vector<PathObject> unavailableSubmodules;
  std::vector<std::shared_ptr<BlobReader>> readers;
  /// What the repository ignores, if git has been asked already.
  std::optional<Strings> ignoredPaths;

  /// An error if git could not supply a file that was read from `snapshot`.
  Error readFailure() const;
};

/// Lays the files that a sparse checkout leaves out over a revision of the work tree.
Error addFilesOutsideCheckout(const Git &git, Revision &workTree);

// `disk` is the work tree to start from. Revisions that share it read each of its files once.

/// What `git commit` would record now. Fails on an unresolved merge conflict.
Expected<Revision> revisionOfIndex(const Git &git, const GitStatus &status,
                                   const Snapshot &disk = {});

/// `commit` is anything that git takes for one.
Expected<Revision> revisionOfCommit(const Git &git, const GitStatus &status, StringRef commit,
                                    const Snapshot &disk = {});
Expected<Revision> revisionOfCommit(const Git &git, StringRef commit, const Snapshot &disk = {});

} // namespace layerlint
