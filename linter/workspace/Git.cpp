#include "workspace/Git.h"

#include "support/InputError.h"
#include "support/Paths.h"
#include "support/System.h"
#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>

namespace layerlint {
namespace {

SmallVector<StringRef> fieldsOf(StringRef output, char separator = '\0') {
  SmallVector<StringRef> fields;
  output.split(fields, separator, -1, /*KeepEmpty=*/false);
  return fields;
}

} // namespace

std::optional<Git> Git::around(StringRef folder) {
  for (; !folder.empty(); folder = folderOf(folder)) {
    if (llvm::sys::fs::exists(joinPath(folder, ".git")))
      return Git(folder.str(), /*isNested=*/false);
    if (folder == "/")
      break;
  }
  return std::nullopt;
}

Expected<std::string> Git::run(Strings arguments, StringRef input) const {
  // A file system monitor is a program that the repository's config names.
  const Strings start{"git",
                      "-C",
                      topFolder,
                      "--no-optional-locks",
                      "--literal-pathspecs",
                      "-c",
                      "core.fsmonitor=false"};
  const std::string verb = arguments.front();
  arguments.insert(arguments.begin(), start.begin(), start.end());

  // Inside a hook, GIT_INDEX_FILE names the index that is being committed, and must reach the
  // hook's own repository alone. GIT_DIR would make git take any folder for the top.
  SmallVector<StringRef> dropped{"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR"};
  if (isNested)
    dropped.push_back("GIT_INDEX_FILE");
  Expected<ProcessResult> result =
      sys::runProcess(arguments, sys::environmentWithout(dropped), input);
  if (!result)
    return result.takeError();
  if (result->exitCode != 0)
    return failure("git " + verb + " failed: " + textOfLine(result->errors, 1));
  return std::move(result->output);
}

Expected<Strings> Git::runForPaths(Strings arguments) const {
  Expected<std::string> output = run(std::move(arguments));
  if (!output)
    return output.takeError();
  Strings paths;
  for (const StringRef path : fieldsOf(*output))
    paths.push_back(joinPath(topFolder, path.rtrim('/')));
  return paths;
}

Expected<Strings> Git::ignoredBelow(StringRef folder) const {
  Expected<Strings> ignored =
      runForPaths({"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"});
  if (!ignored)
    return ignored;
  if (llvm::any_of(*ignored, [&](StringRef path) { return pathBelow(path, folder).has_value(); }))
    return Strings();
  return ignored;
}

Expected<Strings> Git::untrackedFiles() const {
  return runForPaths({"ls-files", "-z", "--others", "--exclude-standard"});
}

Expected<Changes> Git::diff(ArrayRef<std::string> against) const {
  Strings arguments{"diff",          "-z",           "--name-status", "--no-renames",
                    "--no-ext-diff", "--no-relative"};
  llvm::append_range(arguments, against);
  arguments.emplace_back("--");
  Expected<std::string> output = run(std::move(arguments));
  if (!output)
    return output.takeError();

  Changes changes;
  const SmallVector<StringRef> fields = fieldsOf(*output);
  for (size_t i = 0; i + 1 < fields.size(); i += 2) {
    std::string path = joinPath(topFolder, fields[i + 1]);
    if (fields[i] == "U")
      return errorAt({path}, "has an unresolved merge conflict", "resolve it and `git add` it");
    (fields[i] == "D" ? changes.deleted : changes.changed).push_back(std::move(path));
  }
  return changes;
}

Expected<Changes> Git::stagedChanges() const { return diff({"--cached"}); }

Expected<std::string> Git::mergeBase(StringRef revision) const {
  auto refuse = [&](Error cause, const Twine &problem, StringRef help) -> Error {
    Expected<std::string> shallow = run({"rev-parse", "--is-shallow-repository"});
    if (!shallow) {
      llvm::consumeError(shallow.takeError());
      return cause;
    }
    llvm::consumeError(std::move(cause));
    if (!StringRef(*shallow).starts_with("true"))
      return failure("--since: " + problem, help);
    return failure("--since: " + problem + " in this shallow clone",
                   "fetch the history: `git fetch --unshallow`, `fetch-depth: 0` on GitHub, or "
                   "`GIT_DEPTH: 0` on GitLab");
  };

  Expected<std::string> commit =
      run({"rev-parse", "--verify", "--quiet", "--end-of-options", revision.str() + "^{commit}"});
  if (!commit)
    return refuse(commit.takeError(), "git knows no revision " + inQuotes(revision),
                  "name a branch, tag or commit that has been fetched, such as origin/main");
  Expected<std::string> base = run({"merge-base", StringRef(*commit).trim().str(), "HEAD"});
  if (!base)
    return refuse(base.takeError(), inQuotes(revision) + " and HEAD have no merge base", "");
  return StringRef(*base).trim().str();
}

Expected<Changes> Git::changesSince(StringRef revision) const {
  Expected<std::string> base = mergeBase(revision);
  if (!base)
    return base.takeError();
  Expected<Changes> changes = diff({*base});
  if (!changes)
    return changes;
  Expected<Strings> untracked = untrackedFiles();
  if (!untracked)
    return untracked.takeError();
  llvm::append_range(changes->changed, *untracked);
  return changes;
}

Error Git::overlayIndex(Snapshot &snapshot) const {
  // Each record is ":INDEX_MODE TREE_MODE INDEX_BLOB TREE_BLOB STATUS", then the path.
  Expected<std::string> output = run({"diff-files", "-z", "--raw", "--ignore-submodules"});
  if (!output)
    return output.takeError();
  Strings paths;
  std::string blobs;
  const SmallVector<StringRef> fields = fieldsOf(*output);
  for (size_t i = 0; i + 1 < fields.size(); i += 2) {
    const SmallVector<StringRef> record = fieldsOf(fields[i], ' ');
    std::string path = joinPath(topFolder, fields[i + 1]);
    if (fields[i].ends_with(" A")) // After `git add -N`, the index has a name but no content.
      snapshot.remove(path);
    if (record.size() < 3 || !record[0].starts_with(":100"))
      continue;
    paths.push_back(std::move(path));
    blobs += record[2].str() + "\n";
  }
  if (paths.empty())
    return Error::success();

  // Each answer is "BLOB blob SIZE", the content, and a line end.
  Expected<std::string> answers = run({"cat-file", "--batch"}, blobs);
  if (!answers)
    return answers.takeError();
  StringRef rest = *answers;
  for (const std::string &path : paths) {
    const auto [header, content] = rest.split('\n');
    size_t size = 0;
    if (header.rsplit(' ').second.getAsInteger(10, size) || size > content.size())
      return errorAt({path}, "cannot be read from git's index: " + header);
    snapshot.setFile(path, content.take_front(size).str());
    rest = content.substr(size + 1);
  }
  return Error::success();
}

} // namespace layerlint
