#include "change/Change.h"

#include "support/FileTypes.h"
#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {
namespace {

bool isLinkOrSubmodule(const PathChange &change) {
  return llvm::any_of(ArrayRef{change.before.kind, change.after.kind}, [](GitObject::Kind kind) {
    return kind == GitObject::Kind::Link || kind == GitObject::Kind::Submodule;
  });
}

/// A template such as `config.h.in` is not code: what counts is the file that the build makes of
/// it.
bool isCode(const PathChange &change) {
  return usesPreprocessor(change.path) && extensionOf(change.path) != ".in" &&
         !isLinkOrSubmodule(change);
}

/// Prose or a picture. Builds read `.txt` files too, so those count only under a customary name.
bool isProse(const PathChange &change) {
  static constexpr StringRef Extensions[] = {".md",  ".markdown", ".rst", ".adoc", ".pdf",  ".png",
                                             ".jpg", ".jpeg",     ".gif", ".svg",  ".webp", ".ico"};
  static constexpr StringRef Names[] = {"README",  "LICENSE",     "LICENCE", "COPYING",
                                        "NOTICE",  "AUTHORS",     "NEWS",    "CHANGELOG",
                                        "CHANGES", "CONTRIBUTING"};
  const std::string extension = extensionOf(change.path).lower();
  const std::string stem = baseName(change.path).drop_back(extension.size()).upper();
  return !isLinkOrSubmodule(change) &&
         (llvm::is_contained(Extensions, extension) ||
          ((extension.empty() || extension == ".txt") && llvm::is_contained(Names, stem)));
}

/// Whether the file is a config, the baseline or a document that a rule reads or would read. This
/// needs no build.
bool isReadByRules(const Project &project, StringRef path) {
  const Workspace &workspace = project.workspace();
  if (llvm::is_contained(project.config().filesRead, path) || path == project.baselinePath())
    return true;
  auto holdsMap = [&](const LocatedText &maps) {
    const size_t wildcard = maps.text.find_first_of("*?{[");
    const std::string top = workspace.resolve(
        wildcard == std::string::npos ? maps.text : folderOf(maps.text.substr(0, wildcard)).str());
    return path == top ||
           (pathBelow(top, path) &&
            llvm::is_contained({".svg", ".map", ".dot", ".xml", ".html"}, extensionOf(path)));
  };
  return llvm::any_of(project.config().rules, [&](const Rule &rule) {
    const auto *drift = std::get_if<DriftOptions>(&rule.options);
    return drift != nullptr &&
           (llvm::any_of(drift->maps, holdsMap) ||
            (drift->diagram && workspace.resolve(drift->diagram->text) == path));
  });
}

void addInnerChanges(const PathChange &change, Changes &all);

/// Adds the changes from the commit `from` to the work tree, and those in its submodules.
Error addChangesToWorkTree(const Git &git, const GitStatus &status, StringRef from, Changes &all) {
  Expected<Changes> changes = changesToWorkTree(git, status, from);
  if (!changes)
    return changes.takeError();
  // git does not say that a submodule's own work tree has changed.
  llvm::StringSet<> listed;
  for (const PathChange &change : *changes)
    listed.insert(change.path);
  for (const auto &[path, object] : status.uncompared)
    if (object.kind == GitObject::Kind::Submodule && !listed.contains(path) && Git::at(path))
      changes->push_back({path, object, object});
  for (PathChange &change : *changes) {
    change.after.id.clear();
    addInnerChanges(change, all);
  }
  return Error::success();
}

/// Adds the change, or for a submodule the changes inside it, if git can tell them. A submodule
/// with no id stands for its work tree.
void addInnerChanges(const PathChange &change, Changes &all) {
  const bool isSubmodule = change.before.kind == GitObject::Kind::Submodule &&
                           change.after.kind == GitObject::Kind::Submodule;
  const std::optional<Git> git = isSubmodule ? Git::at(change.path) : std::nullopt;
  if (git && change.after.id.empty()) {
    const std::optional<GitStatus> status = llvm::expectedToOptional(readStatus(*git));
    if (status && !llvm::errorToBool(addChangesToWorkTree(*git, *status, change.before.id, all)))
      return;
  } else if (git) {
    if (const auto inside =
            llvm::expectedToOptional(changesBetween(*git, change.before.id, change.after.id))) {
      for (const PathChange &inner : *inside)
        addInnerChanges(inner, all);
      return;
    }
  }
  all.push_back(change);
}

Changes withInnerChanges(const Changes &changes) {
  Changes all;
  for (const PathChange &change : changes)
    addInnerChanges(change, all);
  return all;
}

} // namespace

Expected<Change> Change::of(const Scope &scope, StringRef root, const Snapshot &disk) {
  Change change(disk);
  if (!scope.files.empty())
    change.takeNamedFiles(scope.files);
  if (!scope.isStaged && !scope.since && !scope.revision)
    return change;

  change.git = Git::around(root);
  if (!scope.repository.empty() && (!change.git || change.git->top() != scope.repository))
    change.git = Git::around(scope.repository);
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
    changes = withInnerChanges(status.staged);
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
  if (!scope.revision)
    return addChangesToWorkTree(*git, status, *baseCommit, changes.emplace());
  Expected<Changes> outer = changesBetween(*git, *baseCommit, commit);
  if (!outer)
    return outer.takeError();
  changes = withInnerChanges(*outer);
  return Error::success();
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

bool Change::hasCode() const { return llvm::any_of(*changes, isCode); }

bool Change::isOnlyProse() const {
  return isGiven() && !areFilesNamed && !changes->empty() && llvm::all_of(*changes, isProse);
}

bool Change::isHarmlessTo(const Project &project) const {
  return isOnlyProse() && llvm::none_of(*changes, [&](const PathChange &change) {
           return isReadByRules(project, change.path);
         });
}

bool Change::mayAffectBuild(const Project &project) const {
  return llvm::any_of(*changes, [&](const PathChange &change) {
    return !isCode(change) && !isProse(change) && !isReadByRules(project, change.path);
  });
}

std::optional<std::string> Change::reasonForFullRun(const Project &project,
                                                    ArrayRef<std::string> inputs) const {
  for (const PathChange &change : *changes) {
    const std::string name = relativePath(project.workspace().root(), change.path);
    const bool isGone = change.after.kind == GitObject::Kind::Absent;
    if (areFilesNamed && isGone)
      return name + " does not exist";
    bool isLocal =
        isProse(change) ? !isReadByRules(project, change.path) : isCode(change) && !isGone;
    if (areFilesNamed && disk.kindOf(change.path) == EntryKind::Folder)
      isLocal =
          llvm::none_of(inputs, [&](StringRef input) { return pathBelow(change.path, input); });
    if (!isLocal)
      return name + (isGone ? " is deleted" : " has changed");
  }
  if (!areFilesNamed && !hasBase())
    return "this is the first commit";
  return std::nullopt;
}

} // namespace layerlint
