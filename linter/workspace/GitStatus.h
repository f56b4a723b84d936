// What git says of the differences between commits, the index and the work tree, as plain data.
#pragma once

#include "workspace/Git.h"

namespace layerlint {

/// What a commit or the index has at one path.
struct GitObject {
  enum class Kind : uint8_t { Absent, File, Link, Submodule };

  Kind kind = Kind::Absent;
  /// A blob's id, or for a submodule the id of its commit.
  std::string id;
};

struct PathObject {
  /// Absolute.
  std::string path;
  GitObject object;
};

/// One path that differs between two states. A rename is a deletion and an addition.
struct PathChange {
  /// Absolute.
  std::string path;
  GitObject before, after;
};

using Changes = std::vector<PathChange>;

/// How the index differs from HEAD and from the work tree.
struct GitStatus {
  /// The id of HEAD's commit; unset before the first commit.
  std::optional<std::string> head;
  /// From HEAD, or from nothing before the first commit, to the index.
  Changes staged;
  /// From the index to the work tree. Untracked files count as added. Ignored files and untracked
  /// clones do not.
  Changes unstaged;
  /// The entries of the index whose files git did not compare with the work tree: submodules, and
  /// files under `--assume-unchanged` or outside a sparse checkout.
  std::vector<PathObject> uncompared;
  /// The files with an unresolved merge conflict.
  Strings unmerged;
  /// The files and folders that match an ignore rule. Unlike `Git::ignoredPaths`, this leaves out a
  /// folder that merely holds nothing else.
  Strings ignored;
};

Expected<GitStatus> readStatus(const Git &git);
/// The entries of the index that a sparse checkout leaves off the disk.
Expected<std::vector<PathObject>> entriesOutsideCheckout(const Git &git);

// These take the ids of commits, and show a moved submodule whatever its `ignore` setting.

Expected<Changes> changesBetween(const Git &git, StringRef from, StringRef to);
Expected<Changes> changesToIndex(const Git &git, StringRef from);
Expected<Changes> changesToWorkTree(const Git &git, const GitStatus &status, StringRef from);

} // namespace layerlint
