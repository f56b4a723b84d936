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

  /// Further revisions like `since`. A finding is shown only if it would be against each of them.
  Strings otherBases;
  /// The top of the work tree that all of this refers to, if not the one around the project's root.
  std::string repository;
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

  /// The changed files of the graph. A named folder stands for all below it.
  FileSet filesIn(const Project &project, const IncludeGraph &graph) const;

  /// Whether git reports changes, and all are to prose or pictures that no rule of `project` reads.
  bool isHarmlessTo(const Project &project) const;
  bool hasCode() const;
  /// Whether `isHarmlessTo` can be true for some project.
  bool isOnlyProse() const;
  /// Why the change concerns every finding, if it does. `inputs` are the files besides the code
  /// that the findings depend on.
  std::optional<std::string> reasonForFullRun(const Project &project,
                                              ArrayRef<std::string> inputs) const;
  /// Whether a changed file could have changed the build, of which there is no earlier version.
  /// That is any file but code, prose, pictures and what the rules read.
  bool mayAffectBuild(const Project &project) const;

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
