// The change that a changed-file run is about: `check FILE...`, `--staged` or `--since`.
#pragma once

#include "project/Project.h"

namespace layerlint {

/// Which revision to judge, and which change to show the findings of. The default is all of the
/// work tree.
struct Scope {
  /// Absolute paths of files or folders that count as changed.
  Strings files;
  /// Judge git's index, for what differs from HEAD.
  bool isStaged = false;
  /// For what has changed since the merge base with this revision.
  std::optional<std::string> since;
  /// Judge this commit instead of the work tree.
  std::optional<std::string> revision;

  bool isWholeWorkTree() const { return files.empty() && !isStaged && !since && !revision; }
};

/// A `Scope` as git resolves it: the revision to judge, its base, and the paths that differ.
class Change {
public:
  /// `disk` is the work tree.
  static Expected<Change> of(const Scope &scope, StringRef root, const Snapshot &disk);

  const Revision &revision() const { return head; }
  /// False on a full run.
  bool isGiven() const { return changes.has_value(); }
  /// Only if `isGiven`.
  const Changes &paths() const { return *changes; }
  /// False for named files, and for the first commit.
  bool hasBase() const { return baseCommit.has_value(); }
  /// The revision before the change. It shares with `revision` what has been read from the disk.
  /// git is asked only once.
  Expected<Revision> base() const;

  /// The changed files of the graph. A changed folder or submodule stands for all below it.
  FileSet filesIn(const Project &project, const IncludeGraph &graph) const;

  /// Why the change concerns every finding, if it does. `inputs` are the files besides the code
  /// that the findings depend on, and the folders that documents were looked for in.
  std::optional<std::string> reasonForFullRun(const Project &project,
                                              ArrayRef<std::string> inputs) const;

private:
  explicit Change(const Snapshot &disk) : disk(disk), head{disk} {}

  void takeNamedFiles(ArrayRef<std::string> files);
  Error askGit(const Scope &scope);

  Snapshot disk;
  Revision head;
  std::optional<Git> git;
  GitStatus status;
  std::optional<std::string> baseCommit;
  std::optional<Changes> changes;
  mutable std::optional<Revision> knownBase;
  bool areFilesNamed = false;
};

} // namespace layerlint
