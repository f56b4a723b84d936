#include "workspace/Renames.h"

#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>

#include <map>

namespace layerlint {
namespace {

/// Runs one of git's diff commands. A file that was deleted gets an empty new path.
Expected<Renames> listRemovals(const Git &git, Strings arguments) {
  // Without `-l0`, git gives up on inexact renames when a large folder has moved.
  arguments.insert(arguments.begin() + 1, {"-z", "-r", "--name-status", "--find-renames", "-l0",
                                           "--diff-filter=DR", "--no-ext-diff"});
  arguments.emplace_back("--");
  Expected<std::string> output = git.run(std::move(arguments));
  if (!output)
    return output.takeError();

  // Each change is a record with its status, then the old path, and for a rename the new path.
  Renames removals;
  const SmallVector<StringRef> records = splitRecords(*output);
  for (size_t i = 0; i + 1 < records.size(); i += 2) {
    std::string &newPath = removals[joinPath(git.top(), records[i + 1])];
    if (records[i].starts_with("R") && i + 2 < records.size())
      newPath = joinPath(git.top(), records[++i + 1]);
  }
  return removals;
}

Expected<Renames> listRemovalsSince(const Git &git, StringRef from, const Revision &revision) {
  if (revision.kind == Revision::Kind::Commit)
    return listRemovals(git, {"diff-tree", from.str(), revision.commit});
  if (revision.kind == Revision::Kind::Index)
    return listRemovals(git, {"diff-index", "--cached", from.str()});
  return listRemovals(git, {"diff-index", from.str()});
}

/// The latest commit in the history of `revision` that `git log` selects with these arguments, or
/// an empty string. During a merge, that history includes the other branch.
Expected<std::string> latestCommit(const Git &git, const Revision &revision, Strings options,
                                   ArrayRef<std::string> paths) {
  Strings arguments{"log",
                    "-1",
                    "--format=%H",
                    "--no-patch",
                    "--no-show-signature",
                    "--no-follow",
                    "--ignore-missing"};
  llvm::append_range(arguments, options);
  llvm::append_range(arguments, revision.kind == Revision::Kind::Commit
                                    ? Strings{revision.commit, "--"}
                                    : Strings{"HEAD", "MERGE_HEAD", "--"});
  llvm::append_range(arguments, paths);
  Expected<std::string> id = git.run(std::move(arguments));
  if (!id)
    return id.takeError();
  return StringRef(*id).trim().str();
}

/// Follows files through the commits that removed them, one commit at a time.
class RenameTracker {
public:
  RenameTracker(const Git &git, const Revision &revision, Renames &found)
      : git(git), revision(revision), found(found) {}

  Error follow(ArrayRef<std::string> paths) {
    for (const std::string &path : paths)
      if (!found.contains(path))
        pending[path] = path;
    if (pending.empty())
      return Error::success();
    Renames uncommitted;
    if (revision.kind != Revision::Kind::Commit)
      if (Error error = listRemovalsSince(git, "HEAD", revision).moveInto(uncommitted))
        return error;

    // Each step runs git twice, and a baseline that is never pruned can name many deleted files.
    constexpr int MostSteps = 32;
    advance(uncommitted);
    for (int step = 0; step < MostSteps && !pending.empty(); ++step) {
      if (Error error = followLatestRemoval())
        return error;
      advance(uncommitted);
    }
    return Error::success();
  }

private:
  Error followLatestRemoval() {
    constexpr size_t MostPathsInCommand = 200;
    const auto batchEnd =
        std::next(pending.begin(), ptrdiff_t(std::min(pending.size(), MostPathsInCommand)));
    Strings batch;
    for (const auto &[origin, path] : llvm::make_range(pending.begin(), batchEnd))
      batch.push_back(path);
    Expected<std::string> commit =
        latestCommit(git, revision, {"--full-history", "--no-renames", "--diff-filter=D"}, batch);
    if (!commit)
      return commit.takeError();
    if (commit->empty()) {
      pending.erase(pending.begin(), batchEnd);
      return Error::success();
    }
    Expected<Renames> removals = listRemovals(git, {"diff-tree", "--no-commit-id", *commit});
    if (!removals)
      return removals.takeError();
    advance(*removals);
    return Error::success();
  }

  /// Applies `removals` to the pending files. A file is done once it exists again, or is deleted.
  void advance(const Renames &removals) {
    for (auto next = pending.begin(); next != pending.end();) {
      const auto file = next++;
      auto &[origin, path] = *file;
      const auto removal = removals.find(path);
      if (removal == removals.end())
        continue;
      path = removal->second;
      const bool exists = !path.empty() && revision.snapshot.kindOf(path) != EntryKind::Absent;
      if (exists)
        found[origin] = path;
      if (exists || path.empty())
        pending.erase(file);
    }
  }

  const Git &git;
  const Revision &revision;
  Renames &found;
  /// For each file that is still being followed, its latest known path.
  std::map<std::string, std::string> pending;
};

} // namespace

Expected<Renames> renamesSince(const Git &git, StringRef from, const Revision &revision) {
  Expected<Renames> removals = listRemovalsSince(git, from, revision);
  if (!removals)
    return removals;
  Renames renames;
  for (const auto &[oldPath, newPath] : *removals)
    if (!newPath.empty())
      renames[oldPath] = newPath;
  return renames;
}

Expected<Renames> findRenames(const Git &git, const Revision &revision, ArrayRef<std::string> paths,
                              StringRef list) {
  Renames renames;
  // Before the first commit, there is nothing that a file could have been renamed from.
  if (revision.kind != Revision::Kind::Commit &&
      llvm::errorToBool(git.run({"rev-parse", "--verify", "--quiet", "HEAD"}).takeError()))
    return renames;

  // One comparison with the list's last commit usually finds them all. It misses a file that has
  // changed much since, or that was renamed before that commit.
  std::string commit;
  if (pathBelow(git.top(), list))
    if (Error error = latestCommit(git, revision, {}, {list.str()}).moveInto(commit))
      return error;
  if (!commit.empty())
    if (Error error = renamesSince(git, commit, revision).moveInto(renames))
      return error;
  if (Error error = RenameTracker(git, revision, renames).follow(paths))
    return error;
  return renames;
}

} // namespace layerlint
