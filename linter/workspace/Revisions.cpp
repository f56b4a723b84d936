#include "workspace/Revisions.h"

#include "support/InputError.h"
#include "workspace/BlobReader.h"

#include <llvm/ADT/STLExtras.h>

#include <map>

namespace layerlint {
namespace {

/// What a revision has at each path where the disk may have something else.
using DifferingObjects = std::map<std::string, GitObject>;

DifferingObjects differencesOfIndex(const GitStatus &status) {
  DifferingObjects differences;
  for (const PathChange &change : status.unstaged)
    differences[change.path] = change.before;
  for (const PathObject &entry : status.uncompared)
    differences[entry.path] = entry.object;
  // After `git rm --cached`, a file that is still on the disk may count as ignored.
  for (const PathChange &change : status.staged)
    if (change.after.kind == GitObject::Kind::Absent)
      differences[change.path] = {};
  return differences;
}

Expected<DifferingObjects> differencesOfCommit(const Git &git, const GitStatus &status,
                                               StringRef commit) {
  Expected<Changes> changes = changesToIndex(git, commit);
  if (!changes)
    return changes.takeError();
  DifferingObjects differences = differencesOfIndex(status);
  for (const PathChange &change : *changes)
    differences[change.path] = change.before;
  return differences;
}

Error applyDifferences(const Git &git, const DifferingObjects &differences, Revision &revision);

/// A submodule that is not checked out is an empty folder in every revision.
Error applySubmodule(const PathObject &submodule, Revision &revision) {
  const std::optional<Git> git = Git::at(submodule.path);
  if (!git)
    return Error::success();
  Expected<GitStatus> status = readStatus(*git);
  if (!status)
    return status.takeError();
  if (const auto differences =
          llvm::expectedToOptional(differencesOfCommit(*git, *status, submodule.object.id)))
    return applyDifferences(*git, *differences, revision);
  revision.unavailableSubmodules.push_back(submodule);
  return Error::success();
}

Error applyDifferences(const Git &git, const DifferingObjects &differences, Revision &revision) {
  const auto reader = revision.readers.emplace_back(std::make_shared<BlobReader>(git));
  for (const auto &[path, object] : differences) {
    if (object.kind == GitObject::Kind::Absent) {
      reader->omit(path);
      revision.extraFiles.push_back(path);
    } else if (object.kind == GitObject::Kind::Submodule) {
      if (Error error = applySubmodule({path, object}, revision))
        return error;
    } else {
      const EntryKind kind =
          object.kind == GitObject::Kind::Link ? EntryKind::Link : EntryKind::File;
      revision.snapshot.setLazily(path, kind, [reader, number = reader->add({path, object})] {
        return reader->read(number);
      });
    }
  }
  return Error::success();
}

Expected<Revision> makeRevision(const Git &git, const DifferingObjects &differences,
                                Revision revision) {
  revision.repository = git.top();
  if (Error error = applyDifferences(git, differences, revision))
    return error;
  // Where the revision has a folder in place of a file, or the reverse, that hides the disk
  // already.
  std::erase_if(revision.extraFiles,
                [&](const std::string &path) { return revision.snapshot.isOverlaid(path); });
  return revision;
}

} // namespace

Error Revision::readFailure() const {
  for (const std::shared_ptr<BlobReader> &reader : readers)
    if (Error error = reader->firstFailure())
      return error;
  return Error::success();
}

Error addFilesOutsideCheckout(const Git &git, Revision &workTree) {
  if (!workTree.readers.empty() || !git.mayBeSparse())
    return Error::success();
  Expected<std::vector<PathObject>> entries = entriesOutsideCheckout(git);
  if (!entries)
    return entries.takeError();
  DifferingObjects differences;
  for (const auto &[path, object] : *entries)
    if (!workTree.snapshot.isOverlaid(path))
      differences[path] = object;
  return applyDifferences(git, differences, workTree);
}

Expected<Revision> revisionOfIndex(const Git &git, const GitStatus &status, const Snapshot &disk) {
  if (!status.unmerged.empty())
    return errorAt({status.unmerged.front()}, "has an unresolved merge conflict",
                   "resolve it and `git add` it");
  return makeRevision(git, differencesOfIndex(status), {disk, Revision::Kind::Index});
}

Expected<Revision> revisionOfCommit(const Git &git, const GitStatus &status, StringRef commit,
                                    const Snapshot &disk) {
  Expected<std::string> id = git.commitOf(commit);
  if (!id)
    return id.takeError();
  Expected<DifferingObjects> differences = differencesOfCommit(git, status, *id);
  if (!differences)
    return differences.takeError();
  return makeRevision(git, *differences, {disk, Revision::Kind::Commit, *id});
}

Expected<Revision> revisionOfCommit(const Git &git, StringRef commit, const Snapshot &disk) {
  Expected<GitStatus> status = readStatus(git);
  if (!status)
    return status.takeError();
  return revisionOfCommit(git, *status, commit, disk);
}

} // namespace layerlint
