// What layerlint asks of git, the only program that it ever runs.
#pragma once

#include "support/Basics.h"
#include "workspace/Snapshot.h"

namespace layerlint {

/// Absolute paths. A rename is a deletion and a new file.
struct Changes {
  Strings changed;
  Strings deleted;
};

class Git {
public:
  /// The work tree that holds `folder`, if there is one. Runs nothing.
  static std::optional<Git> around(StringRef folder);

  const std::string &top() const { return topFolder; }

  /// The untracked files and folders below `folder` that git ignores. Empty if it ignores `folder`
  /// itself: a project kept in an ignored place still has to be checked.
  Expected<Strings> ignoredBelow(StringRef folder) const;

  /// The index against HEAD, or against nothing before the first commit.
  Expected<Changes> stagedChanges() const;

  /// The work tree, untracked files included, against the merge base of `revision` and HEAD.
  Expected<Changes> changesSince(StringRef revision) const;

  Expected<Strings> untrackedFiles() const;

  /// Gives each tracked file in `view` the content that it has in the index.
  Error overlayIndex(Snapshot &snapshot) const;

  /// The repository of a submodule, or of a checkout inside this one.
  static Git nested(StringRef top) { return {top.str(), /*isNested=*/true}; }

private:
  Git(std::string top, bool isNested) : topFolder(std::move(top)), isNested(isNested) {}

  Expected<std::string> run(Strings arguments, StringRef input = "") const;
  Expected<Strings> runForPaths(Strings arguments) const;
  Expected<Changes> diff(ArrayRef<std::string> against) const;
  Expected<std::string> mergeBase(StringRef revision) const;

  std::string topFolder;
  bool isNested;
};

} // namespace layerlint
