// Runs git, the only program that layerlint ever runs. No command here changes the index, a ref or
// the work tree.
#pragma once

#include "workspace/Snapshot.h"

namespace layerlint {

struct Query;

/// One work tree of a repository. Paths that it takes and returns are absolute.
class Git {
public:
  /// The work tree that holds `folder`, if there is one. Runs nothing. Its commands are recorded
  /// where `snapshot` records its reads.
  static std::optional<Git> around(StringRef folder, const Snapshot &snapshot = {});
  /// The work tree whose top is `folder`, such as a submodule that is checked out.
  static std::optional<Git> at(StringRef folder, const Snapshot &snapshot = {});

  const std::string &top() const { return topFolder; }
  /// The folder that `around` or `at` was given.
  const std::string &start() const { return startFolder; }
  /// This work tree, but with the `.gitattributes` files of `folder` in place of its own.
  Git withAttributesFrom(std::string folder) const;

  /// The standard output of `git ARGUMENTS`, run at the top. Fails unless git exits with 0.
  Expected<std::string> run(Strings arguments, StringRef input = "") const;
  /// Runs a recorded command again.
  static uint64_t hashOfAnswerTo(const Query &command);

  /// The untracked files and folders that git ignores.
  Expected<Strings> ignoredPaths() const;
  /// Those of `paths` that match an ignore rule, whether or not they exist.
  Strings ignoredAmong(ArrayRef<std::string> paths) const;
  /// The files and submodules in the index that lie at or below `path`.
  Expected<Strings> trackedPaths(StringRef path) const;

  /// Whether a sparse checkout has ever been set up. Runs nothing.
  bool mayBeSparse() const;
  /// Whether the repository is known to lack part of its history.
  bool isShallow() const;
  /// The id of the commit that `revision` names.
  Expected<std::string> commitOf(StringRef revision) const;
  /// The id of the commit where the histories of the two revisions part.
  Expected<std::string> mergeBase(StringRef revision, StringRef other = "HEAD") const;

private:
  Git(std::string top, Recorder recorder);

  Expected<ProcessResult> execute(Strings arguments, StringRef input) const;

  Expected<Strings> runForPaths(Strings arguments, StringRef input = "") const;
  Error explainMissingHistory(Error cause, const Twine &problem, StringRef help) const;

  std::string topFolder, startFolder, attributesFolder;
  Recorder recorder;
  /// The index that a running hook names, if it belongs to this work tree.
  std::optional<std::string> hookIndex;
};

/// Splits the output of a command that was run with `-z`.
SmallVector<StringRef> splitRecords(StringRef output);

} // namespace layerlint
