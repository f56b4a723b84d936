// `layerlint hook`: runs `check` on what the calling git or pre-commit hook is about to let
// through.
#include "cli/Commands.h"
#include "support/FileTypes.h"
#include "support/InputError.h"
#include "workspace/Git.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Process.h>

namespace layerlint {
namespace {

/// Returns an environment variable, or nothing if it is unset or empty.
std::optional<std::string> nonEmptyVariable(StringRef name) {
  std::optional<std::string> value = llvm::sys::Process::GetEnv(name);
  return value && !value->empty() ? value : std::nullopt;
}

/// One line of what git gives a pre-push hook: the object to push, and the one that it replaces.
struct PushedRef {
  std::string local, remote;
};

/// Returns the refs being pushed, or nothing if git is not running us as its pre-push hook.
std::optional<std::vector<PushedRef>> readPushedRefs() {
  // git sets GIT_EXEC_PATH for every hook, and gives a pipe only to the hooks that get input. Any
  // other caller's input is left unread, because reading it could wait for ever.
  llvm::sys::fs::file_status input;
  if (!nonEmptyVariable("GIT_EXEC_PATH") || nonEmptyVariable("PRE_COMMIT") ||
      llvm::sys::fs::status(0, input) || input.type() != llvm::sys::fs::file_type::fifo_file)
    return std::nullopt;
  const auto text = llvm::MemoryBuffer::getSTDIN();
  if (!text)
    return std::nullopt;

  std::vector<PushedRef> refs;
  SmallVector<StringRef> lines;
  llvm::SplitString((*text)->getBuffer(), lines, "\n");
  for (const StringRef line : lines) {
    // The line is "LOCAL_NAME LOCAL_ID REMOTE_NAME REMOTE_ID". The local name may contain spaces.
    SmallVector<StringRef> words;
    llvm::SplitString(line, words);
    if (words.size() < 4)
      return std::nullopt;
    refs.push_back({words[words.size() - 3].str(), words.back().str()});
  }
  return refs;
}

/// Returns the scope that covers the commits of `ref` that the remote lacks, or nothing if there
/// are none, as when a branch is deleted.
Expected<std::optional<Scope>> scopeOfPush(const Git &git, const PushedRef &ref,
                                           ArrayRef<std::string> hookArguments) {
  const std::optional<std::string> commit = llvm::expectedToOptional(git.commitOf(ref.local));
  if (!commit)
    return std::nullopt;
  // Fails if the ref is new, or if a forced push replaces commits that are unknown or unrelated.
  if (const auto base = llvm::expectedToOptional(git.mergeBase(ref.remote, *commit)))
    return Scope{.since = base, .revision = commit};

  // Lists the commits that the remote lacks, then their parents that it has, each marked with "-".
  // git's first argument to the hook names the remote. Without it, any remote counts.
  const std::string remotes =
      "--remotes" + (hookArguments.empty() ? "" : "=" + hookArguments.front());
  Expected<std::string> listed = git.run({"rev-list", "--boundary", *commit, "--not", remotes});
  if (!listed)
    return listed.takeError();
  if (listed->empty())
    return std::nullopt;
  const StringRef base = StringRef(*listed).split("\n-").second.split('\n').first;
  return Scope{.since = base.empty() ? std::nullopt : std::optional(base.str()),
               .revision = commit};
}

/// Whether the scope is a commit without any C or C++ file, such as a branch of web pages or notes.
bool lacksCode(const Invocation &invocation, const Scope &scope) {
  const std::optional<Git> git = Git::around(invocation.currentFolder);
  if (!git || !scope.revision)
    return false;
  const std::optional<std::string> names = llvm::expectedToOptional(
      git->run({"ls-tree", "-r", "-z", "--name-only", "--end-of-options", *scope.revision}));
  return names && llvm::none_of(splitRecords(*names), [](StringRef name) {
           return isCFamilyFile(name) || name == ".gitmodules";
         });
}

/// Checks each pushed ref, and returns the first exit code that is not `Clean`.
Expected<ExitCode> checkPush(Invocation &invocation, ArrayRef<PushedRef> refs) {
  const std::optional<Git> git = Git::around(invocation.currentFolder);
  if (!git)
    return failure("a push can be checked only from inside a git work tree");
  if (refs.empty())
    invocation.terminal.printNote("nothing was checked, as git's list of pushed refs is empty; if "
                                  "this hook reads its input too, run layerlint first");
  ExitCode result = ExitCode::Clean;
  for (const PushedRef &ref : refs) {
    Expected<std::optional<Scope>> scope = scopeOfPush(*git, ref, invocation.arguments.check.files);
    if (!scope)
      return scope.takeError();
    if (!*scope || lacksCode(invocation, **scope))
      continue;
    Expected<ExitCode> exitCode = runCheckOn(invocation, **scope, &ref == &refs.back());
    if (!exitCode)
      return exitCode;
    if (result == ExitCode::Clean)
      result = *exitCode;
  }
  return result;
}

/// Returns the scope that the environment variables of pre-commit or of a commit imply.
Scope scopeFromEnvironment() {
  if (const std::optional<std::string> base = nonEmptyVariable("PRE_COMMIT_FROM_REF"))
    return {.since = base, .revision = nonEmptyVariable("PRE_COMMIT_TO_REF")};
  // pre-commit gives no range for the first push of a history, but still names the branch.
  if (const std::optional<std::string> branch = nonEmptyVariable("PRE_COMMIT_LOCAL_BRANCH"))
    return {.revision = branch};
  // git sets GIT_INDEX_FILE for the hooks of a commit. Outside a commit the whole work tree is
  // checked, because nothing may be staged, and a check of the staged files would always pass.
  return {.isStaged = nonEmptyVariable("GIT_INDEX_FILE").has_value()};
}

} // namespace

Expected<ExitCode> runHook(Invocation &invocation) {
  const Scope given = scopeInArguments(invocation);
  if (given.isStaged || given.since || given.revision)
    return runCheckOn(invocation, given);
  // A pre-push script may pass on git's arguments, the remote's name and URL, which are no files.
  if (const std::optional<std::vector<PushedRef>> refs = readPushedRefs())
    return checkPush(invocation, *refs);
  const Scope scope = given.files.empty() ? scopeFromEnvironment() : given;
  return lacksCode(invocation, scope) ? ExitCode::Clean : runCheckOn(invocation, scope);
}

} // namespace layerlint
