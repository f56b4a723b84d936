#include "change/Change.h"

#include "change/BuildFiles.h"
#include "support/FileTypes.h"
#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {
namespace {

/// Whether moving a submodule to another commit changes a build file. True if git cannot tell.
bool movesBuildFile(const PathChange &change) {
  const std::optional<Git> git = Git::at(change.path);
  if (!git || change.after.kind != GitObject::Kind::Submodule)
    return false;
  const std::string to = change.after.id.empty() ? "HEAD" : change.after.id;
  const std::optional<Changes> inside =
      llvm::expectedToOptional(changesBetween(*git, change.before.id, to));
  return !inside || llvm::any_of(*inside, [](const PathChange &inner) {
    return isBuildFile(inner.path) || movesBuildFile(inner);
  });
}

} // namespace

Expected<Change> Change::of(const Scope &scope, StringRef root, const Snapshot &disk) {
  Change change(disk);
  if (!scope.files.empty())
    change.takeNamedFiles(scope.files);
  if (!scope.isStaged && !scope.since && !scope.revision)
    return change;

  change.git = Git::around(root);
  const char *option = scope.revision ? "--rev" : "--since";
  if (!change.git)
    return failure(Twine(scope.isStaged ? "--staged" : option) + " needs git, but " + root +
                   " is not in a git repository");
  if (Error error = change.askGit(scope))
    return error;
  // This saves git a second walk of the work tree. A project further down has to ask, since only
  // that shows whether all of it is ignored.
  if (root == change.git->top())
    change.head.ignoredPaths = change.status.ignored;
  return change;
}

void Change::takeNamedFiles(ArrayRef<std::string> files) {
  areFilesNamed = true;
  changes.emplace();
  for (const std::string &file : files) {
    const bool exists = disk.kindOf(file) != EntryKind::Absent;
    changes->push_back({.path = disk.realPath(file),
                        .after = {exists ? GitObject::Kind::File : GitObject::Kind::Absent}});
  }
}

Error Change::askGit(const Scope &scope) {
  if (Error error = readStatus(*git).moveInto(status))
    return error;
  if (scope.isStaged) {
    changes = status.staged;
    baseCommit = status.head;
    return revisionOfIndex(*git, status, disk).moveInto(head);
  }

  std::string commit = "HEAD";
  if (scope.revision) {
    if (Error error = git->commitOf(*scope.revision).moveInto(commit))
      return error;
    if (Error error = revisionOfCommit(*git, status, commit, disk).moveInto(head))
      return error;
  }
  if (!scope.since)
    return Error::success();
  if (Error error =
          git->mergeBase(*scope.since, scope.revision.value_or(commit)).moveInto(baseCommit))
    return error;
  return (scope.revision ? changesBetween(*git, *baseCommit, commit)
                         : changesToWorkTree(*git, status, *baseCommit))
      .moveInto(changes);
}

Expected<Revision> Change::base() const {
  assert(hasBase() && "only a change that git knows has a base");
  if (!knownBase)
    if (Error error = revisionOfCommit(*git, status, *baseCommit, disk).moveInto(knownBase))
      return error;
  knownBase->ignoredPaths = head.ignoredPaths;
  return *knownBase;
}

FileSet Change::filesIn(const Project &project, const IncludeGraph &graph) const {
  FileSet files;
  for (const PathChange &change : *changes) {
    if (const auto file = graph.find(project.workspace().nameOf(change.path).value_or(""))) {
      files.set(*file);
    } else if (project.snapshot().kindOf(change.path) == EntryKind::Folder) {
      for (const FileId id : graph.fileIds())
        if (pathBelow(change.path, graph.file(id).path))
          files.set(id);
    }
  }
  return files;
}

std::optional<std::string> Change::reasonForFullRun(const Project &project,
                                                    ArrayRef<std::string> inputs) const {
  const std::string &root = project.workspace().root();
  llvm::StringSet<> known;
  known.insert(inputs.begin(), inputs.end());
  auto isInput = [&](StringRef path) {
    return known.contains(path) || (!usesPreprocessor(path) && known.contains(folderOf(path)));
  };
  auto holdsInput = [&](StringRef folder) {
    return llvm::any_of(inputs, [&](StringRef input) { return pathBelow(folder, input); });
  };

  for (const PathChange &change : *changes) {
    const std::string &path = change.path;
    const bool isInProject = pathBelow(root, path).has_value();
    if (change.after.kind == GitObject::Kind::Absent) {
      if (areFilesNamed || isInProject || isBuildFile(path) || isInput(path) || isHeaderFile(path))
        return relativePath(root, path) + (areFilesNamed ? " does not exist" : " is deleted");
    } else if (isInput(path) || isBuildFile(path) || movesBuildFile(change) ||
               (areFilesNamed && holdsInput(path)) ||
               (isInProject && project.snapshot().kindAt(path) == EntryKind::Link)) {
      return relativePath(root, path) + " has changed";
    }
  }
  if (!areFilesNamed && !hasBase())
    return "this is the first commit";
  return std::nullopt;
}

} // namespace layerlint
