#include "cli/ChangedFiles.h"

#include "support/Paths.h"

#include <future>

namespace layerlint {
namespace {

Changes changesNamed(const Invocation &invocation) {
  Changes changes;
  for (const std::string &file : invocation.arguments.check.files) {
    std::string path = realPath(invocation.fromHere(file));
    const bool exists = invocation.workspace.snapshot().kindOf(path) != EntryKind::Absent;
    (exists ? changes.changed : changes.deleted).push_back(std::move(path));
  }
  return changes;
}

} // namespace

Expected<ChangedFiles> ChangedFiles::collect(Invocation &invocation) {
  const auto &check = invocation.arguments.check;
  ChangedFiles files;
  if (!check.files.empty())
    files.changes = changesNamed(invocation);
  if (!check.isStaged && !check.since)
    return files;

  const std::optional<Git> git = Git::around(invocation.workspace.root());
  if (!git)
    return failure(Twine(check.since ? "--since" : "--staged") + " needs git, but " +
                   invocation.workspace.root() + " is not in a git repository");
  if (check.since) {
    if (Error error = git->changesSince(*check.since).moveInto(files.changes))
      return error;
    return files;
  }

  // A commit hook spends much of its time waiting for git, so the questions are asked at once.
  auto staged = std::async(std::launch::async, [&] { return git->stagedChanges(); });
  auto untracked = std::async(std::launch::async, [&] { return git->untrackedFiles(); });
  ErrorList errors;
  errors.add(git->overlayIndex(invocation.workspace.snapshot()));
  errors.add(staged.get().moveInto(files.changes));
  errors.add(untracked.get().moveInto(files.untracked));
  if (!errors.empty())
    return errors.take();
  // After `git rm --cached`, a file is still on the disk.
  for (const std::string &path : files.changes->deleted)
    if (invocation.workspace.snapshot().kindOf(path) == EntryKind::File)
      invocation.workspace.snapshot().remove(path);
  return files;
}

Error ChangedFiles::hideUntracked(Invocation &invocation) const {
  if (llvm::none_of(untracked, isCFamilyFile))
    return Error::success();
  if (Error error = findBuildInputs(invocation.workspace, invocation.buildRequest()).takeError())
    return error;
  for (const std::string &path : untracked)
    if (isCFamilyFile(path) && invocation.workspace.buildFolderOf(folderOf(path)).empty())
      invocation.workspace.snapshot().remove(path);
  return Error::success();
}

void ChangedFiles::hideUntrackedBaseline(Invocation &invocation) const {
  const std::string baseline = invocation.baselinePath();
  if (llvm::is_contained(untracked, baseline) &&
      !llvm::is_contained(untracked, invocation.location.config) &&
      pathBelow(invocation.folders().repository, invocation.location.config)) {
    invocation.workspace.snapshot().remove(baseline);
    invocation.terminal.remark(invocation.shown(baseline) +
                               " does not count until you `git add` it");
  }
}

llvm::BitVector ChangedFiles::bitsFor(const Workspace &workspace, const IncludeGraph &graph) const {
  if (!changes)
    return {};
  llvm::BitVector bits(graph.files().size());
  for (const std::string &path : changes->changed) {
    if (const std::optional<FileId> file = graph.find(workspace.nameOf(path).value_or(""))) {
      bits.set(*file);
    } else if (workspace.snapshot().kindOf(path) == EntryKind::Folder) {
      // A folder on the command line, or a submodule that has moved to another commit.
      for (const FileId id : graph.fileIds())
        if (pathBelow(path, graph.file(id).path))
          bits.set(id);
    }
  }
  return bits;
}

std::optional<std::string> ChangedFiles::reasonForFullRun(const Invocation &invocation,
                                                          ArrayRef<std::string> inputs) const {
  llvm::StringSet<> known;
  known.insert(inputs.begin(), inputs.end());
  auto isInput = [&](StringRef path) {
    return known.contains(path) || (!isCFamilyFile(path) && known.contains(folderOf(path)));
  };
  const bool areNamed = !invocation.arguments.check.files.empty();
  const std::string &root = invocation.workspace.root();

  for (const std::string &path : changes->deleted)
    if (areNamed || pathBelow(root, path) || isInput(path) || isHeaderFile(path))
      return invocation.shown(path) + (areNamed ? " does not exist" : " is deleted");
  for (const std::string &path : changes->changed) {
    const bool isLink = pathBelow(root, path) &&
                        invocation.workspace.snapshot().entryAt(path).kind == EntryKind::Link;
    const bool holdsInput = areNamed && llvm::any_of(inputs, [&](StringRef input) {
                              return pathBelow(path, input).has_value();
                            });
    if (isLink || holdsInput || isInput(path))
      return invocation.shown(path) + " has changed";
  }
  return std::nullopt;
}

} // namespace layerlint
