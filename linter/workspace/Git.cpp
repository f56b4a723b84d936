#include "workspace/Git.h"

#include "support/InputError.h"
#include "support/Paths.h"
#include "support/System.h"
#include "support/Words.h"
#include "workspace/FileTable.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>

namespace layerlint {
namespace {

namespace fs = llvm::sys::fs;

/// The real path of the folder with a work tree's index and HEAD. In a submodule or a linked work
/// tree, `.git` is a file that names it.
std::string gitFolderOf(StringRef top) {
  const Snapshot disk;
  const std::string dotGit = joinPath(top, ".git");
  const std::string text = llvm::expectedToOptional(disk.readText(dotGit, 8192)).value_or("");
  StringRef named = StringRef(text).trim();
  return disk.realPath(named.consume_front("gitdir: ") ? joinPath(top, named) : dotGit);
}

/// During `git commit -a` or `git commit FILE`, GIT_INDEX_FILE names the index that is about to be
/// committed. It must not reach another repository, such as a submodule that holds the config.
std::optional<std::string> hookIndexOf(StringRef top) {
  llvm::SmallString<256> path(llvm::sys::Process::GetEnv("GIT_INDEX_FILE").value_or(""));
  if (path.empty() || fs::make_absolute(path) || !fs::exists(path))
    return std::nullopt;
  const Snapshot disk;
  const std::string folder = disk.realPath(folderOf(internalPath(path)));
  if (folder == gitFolderOf(top))
    return path.str().str();
  // An index outside any git folder was made by a script, for the repository that it runs in.
  llvm::SmallString<256> current;
  if (!fs::exists(joinPath(folder, "HEAD")) && !fs::current_path(current) &&
      pathBelow(top, disk.realPath(current)))
    return path.str().str();
  return std::nullopt;
}

uint64_t hashOf(Expected<ProcessResult> &result) {
  if (!result)
    return 0;
  return hashOfContent(result->exitCode == 0 ? result->output : result->errors) + result->exitCode;
}

} // namespace

SmallVector<StringRef> splitRecords(StringRef output) {
  SmallVector<StringRef> records;
  output.split(records, '\0', -1, /*KeepEmpty=*/false);
  return records;
}

Git::Git(std::string top, Recorder recorder)
    : topFolder(std::move(top)), startFolder(topFolder), recorder(std::move(recorder)),
      hookIndex(hookIndexOf(topFolder)) {}

std::optional<Git> Git::at(StringRef folder, const Snapshot &snapshot) {
  if (snapshot.kindAt(joinPath(folder, ".git")) == EntryKind::Absent)
    return std::nullopt;
  return Git(folder.str(), snapshot.recorder());
}

std::optional<Git> Git::around(StringRef folder, const Snapshot &snapshot) {
  for (StringRef top = folder;; top = folderOf(top)) {
    std::optional<Git> git = at(top, snapshot);
    if (git)
      git->startFolder = folder;
    if (git || !hasParent(top))
      return git;
  }
}

Git Git::withAttributesFrom(std::string folder) const {
  Git other = *this;
  other.attributesFolder = std::move(folder);
  return other;
}

Expected<ProcessResult> Git::execute(Strings arguments, StringRef input) const {
  // `--attr-source` would do this, but needs git 2.41.
  if (!attributesFolder.empty())
    arguments.insert(arguments.begin(), {"-C", attributesFolder,
                                         "--git-dir=" + gitFolderOf(topFolder), "--work-tree=."});
  // The monitor is switched off because it is a program that the repository's config names.
  arguments.insert(arguments.begin(), {"git", "-C", topFolder, "--no-optional-locks",
                                       "--literal-pathspecs", "-c", "core.fsmonitor=false"});
  if (IsWindows)
    arguments.insert(arguments.begin() + 1, {"-c", "core.longpaths=true"});

  // A hook inherits these from the repository that runs it, which may be another one.
  Strings environment =
      sys::environmentWithout({"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE",
                               "GIT_GLOB_PATHSPECS", "GIT_ICASE_PATHSPECS"});
  if (hookIndex)
    environment.push_back("GIT_INDEX_FILE=" + *hookIndex);
  return sys::runProcess(arguments, environment, input);
}

Expected<std::string> Git::run(Strings arguments, StringRef input) const {
  Expected<ProcessResult> result = execute(arguments, input);
  const std::string verb = arguments.front();
  if (recorder.table) {
    arguments.insert(arguments.begin(), {topFolder, input.str()});
    recorder.table->record({Query::Kind::Git, std::move(arguments)}, recorder.reader,
                           hashOf(result));
  }
  if (!result)
    return result.takeError();
  if (result->exitCode != 0)
    return failure("git " + verb + " failed: " + textOfLine(result->errors, 1));
  return std::move(result->output);
}

uint64_t Git::hashOfAnswerTo(const Query &command) {
  const ArrayRef<std::string> words = command.words;
  Expected<ProcessResult> result = Git(words[0], {}).execute(words.drop_front(2).vec(), words[1]);
  const uint64_t hash = hashOf(result);
  llvm::consumeError(result.takeError());
  return hash;
}

Expected<Strings> Git::runForPaths(Strings arguments, StringRef input) const {
  Expected<std::string> output = run(std::move(arguments), input);
  if (!output)
    return output.takeError();
  Strings paths;
  for (const StringRef path : splitRecords(*output))
    paths.push_back(joinPath(topFolder, path.rtrim('/')));
  return paths;
}

Expected<Strings> Git::ignoredPaths() const {
  // Without `--exclude`, git lists the files in the cache folder, so its answer would keep
  // changing.
  return runForPaths({"ls-files", "-z", "--others", "--ignored", "--exclude-standard",
                      "--directory", "--exclude=" + CacheFolderName.str()});
}

Strings Git::ignoredAmong(ArrayRef<std::string> paths) const {
  std::string names;
  for (const std::string &path : paths)
    names += "./" + relativePath(topFolder, path) + '\0';
  // git fails if none is ignored.
  Strings ignored = llvm::expectedToOptional(runForPaths({"--no-literal-pathspecs", "check-ignore",
                                                          "--no-index", "-z", "--stdin"},
                                                         names))
                        .value_or(Strings());
  for (std::string &path : ignored)
    path = tidyPath(path);
  return ignored;
}

Expected<Strings> Git::trackedPaths(StringRef path) const {
  return runForPaths({"ls-files", "-z", "--", relativePath(topFolder, path)});
}

bool Git::mayBeSparse() const {
  return fs::exists(joinPath(gitFolderOf(topFolder), "info/sparse-checkout"));
}

bool Git::isShallow() const {
  return llvm::expectedToOptional(run({"rev-parse", "--is-shallow-repository"})) == "true\n";
}

Error Git::explainMissingHistory(Error cause, const Twine &problem, StringRef help) const {
  Expected<std::string> shallow = run({"rev-parse", "--is-shallow-repository"});
  if (!shallow) {
    llvm::consumeError(shallow.takeError());
    return cause;
  }
  llvm::consumeError(std::move(cause));
  if (!StringRef(*shallow).starts_with("true"))
    return failure(problem, help);
  return failure(problem + " in this shallow clone",
                 "fetch the history: `git fetch --unshallow`, `fetch-depth: 0` on GitHub, or "
                 "`GIT_DEPTH: 0` on GitLab");
}

Expected<std::string> Git::commitOf(StringRef revision) const {
  Expected<std::string> id =
      run({"rev-parse", "--verify", "--quiet", "--end-of-options", revision.str() + "^{commit}"});
  if (!id)
    return explainMissingHistory(
        id.takeError(), "git knows no revision " + inQuotes(revision),
        "name a branch, tag or commit that has been fetched, such as origin/main");
  return StringRef(*id).trim().str();
}

Expected<std::string> Git::mergeBase(StringRef revision, StringRef other) const {
  Strings arguments{"merge-base"};
  for (const StringRef name : {revision, other})
    if (Error error = commitOf(name).moveInto(arguments.emplace_back()))
      return error;
  Expected<std::string> id = run(std::move(arguments));
  if (!id)
    return explainMissingHistory(
        id.takeError(), inQuotes(revision) + " and " + inQuotes(other) + " have no merge base", "");
  return StringRef(*id).trim().str();
}

} // namespace layerlint
