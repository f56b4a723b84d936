// `layerlint hook`: runs `check` on what the calling git or pre-commit hook is about to let
// through.
#include "cli/Commands.h"
#include "support/FileTypes.h"
#include "support/InputError.h"
#include "support/Paths.h"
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

/// Whether git runs us for a commit, during which it sets GIT_INDEX_FILE. A push from a post-commit
/// hook inherits that, but has a remote and its URL as its arguments.
bool isInCommit(const Git &git, ArrayRef<std::string> arguments) {
  return nonEmptyVariable("GIT_INDEX_FILE") &&
         (arguments.size() != 2 ||
          (arguments[0] != arguments[1] &&
           llvm::errorToBool(git.run({"remote", "get-url", "--", arguments[0]}).takeError())));
}

/// Returns the refs being pushed, or nothing if git is not running us as its pre-push hook.
std::optional<std::vector<PushedRef>> readPushedRefs(const Git &git,
                                                     ArrayRef<std::string> arguments) {
  // git sets GIT_EXEC_PATH for every hook. Any other caller's input is left unread, and so is a
  // terminal, because reading it could wait for ever.
  using llvm::sys::fs::file_type;
  llvm::sys::fs::file_status input;
  if (!nonEmptyVariable("GIT_EXEC_PATH") || nonEmptyVariable("PRE_COMMIT") ||
      isInCommit(git, arguments) || llvm::sys::fs::status(0, input) ||
      input.type() == file_type::character_file)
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
Expected<std::optional<Scope>> scopeOfPush(const Git &git, const PushedRef &ref, StringRef remote) {
  const std::optional<std::string> commit = llvm::expectedToOptional(git.commitOf(ref.local));
  if (!commit)
    return std::nullopt;
  // There is none if the ref is new, or if a forced push replaces unknown or unrelated commits.
  Scope scope{.since = llvm::expectedToOptional(git.mergeBase(ref.remote, *commit)),
              .revision = commit};

  // Lists the commits that the remote lacks, then their parents that it has, each marked with "-".
  // Without the remote's name, any remote counts.
  Expected<std::string> listed =
      git.run({"rev-list", "--boundary", *commit, "--not",
               remote.empty() ? "--remotes" : "--remotes=" + remote.str()});
  if (!listed)
    return listed.takeError();
  if (listed->empty() && !scope.since)
    return std::nullopt;
  for (StringRef line : llvm::split(*listed, '\n')) {
    if (!line.consume_front("-") || line == scope.since)
      continue;
    if (scope.since)
      scope.otherBases.push_back(line.str());
    else
      scope.since = line.str();
  }
  return scope;
}

/// Whether the scope is a commit without any C or C++ file, such as a branch of web pages or notes.
bool lacksCode(const Git &git, const Scope &scope) {
  if (!scope.revision)
    return false;
  const std::optional<std::string> names = llvm::expectedToOptional(
      git.run({"ls-tree", "-r", "-z", "--name-only", "--end-of-options", *scope.revision}));
  return names && llvm::none_of(splitRecords(*names), [](StringRef name) {
           return isCFamilyFile(name) || name == ".gitmodules";
         });
}

/// The scope is of the repository that runs the hook, even if the project is its submodule or has
/// it as one.
Expected<ExitCode> checkScope(Invocation &invocation, const Git &git, Scope scope,
                              bool isLastRun = true) {
  if (lacksCode(git, scope))
    return ExitCode::Clean;
  const std::string &root = invocation.options.root;
  if (pathBelow(git.top(), root) || pathBelow(root, git.top()))
    scope.repository = git.top();
  return runCheckOn(invocation, std::move(scope), isLastRun);
}

/// Checks each pushed ref, and returns the first exit code that is not `Clean`.
Expected<ExitCode> checkPush(Invocation &invocation, const Git &git, ArrayRef<PushedRef> refs,
                             StringRef remote) {
  if (refs.empty())
    invocation.terminal.printNote("nothing was checked, as git's list of pushed refs is empty; if "
                                  "this hook reads its input too, run layerlint first");
  ExitCode result = ExitCode::Clean;
  for (const PushedRef &ref : refs) {
    Expected<std::optional<Scope>> scope = scopeOfPush(git, ref, remote);
    if (!scope)
      return scope.takeError();
    if (!*scope)
      continue;
    sys::releaseFreeMemory();
    Expected<ExitCode> exitCode = checkScope(invocation, git, **scope, &ref == &refs.back());
    if (!exitCode)
      return exitCode;
    if (result == ExitCode::Clean)
      result = *exitCode;
  }
  return result;
}

/// Returns the scope that the environment variables of pre-commit or of a commit imply.
Scope scopeFromEnvironment(const Git &git) {
  if (const std::optional<std::string> from = nonEmptyVariable("PRE_COMMIT_FROM_REF")) {
    const std::optional<std::string> to = nonEmptyVariable("PRE_COMMIT_TO_REF");
    // Unrelated histories have no base, so all is checked.
    return {.since = llvm::expectedToOptional(git.mergeBase(*from, to.value_or("HEAD"))),
            .revision = to};
  }
  // pre-commit gives no range for the first push of a history, but still names the branch.
  if (const std::optional<std::string> branch = nonEmptyVariable("PRE_COMMIT_LOCAL_BRANCH"))
    return {.revision = branch};
  // Outside a commit the whole work tree is checked, because nothing may be staged, and a check of
  // the staged files would always pass.
  return {.isStaged = nonEmptyVariable("GIT_INDEX_FILE").has_value()};
}

Expected<ExitCode> checkWhatTheCallerImplies(Invocation &invocation) {
  const Scope given = scopeInArguments(invocation);
  const std::optional<Git> git = Git::around(invocation.currentFolder);
  if (given.isStaged || given.since || given.revision || !git)
    return runCheckOn(invocation, given);
  // A pre-push script may pass on git's arguments, the remote's name and URL, which are no files.
  const Strings &arguments = invocation.arguments.check.files;
  if (const std::optional<std::vector<PushedRef>> refs = readPushedRefs(*git, arguments))
    return checkPush(invocation, *git, *refs, arguments.empty() ? "" : arguments.front());
  if (!given.files.empty())
    return runCheckOn(invocation, given);
  const Scope scope = scopeFromEnvironment(*git);
  if (const std::optional<std::string> remote = nonEmptyVariable("PRE_COMMIT_REMOTE_NAME");
      remote && scope.since && scope.revision)
    return checkPush(invocation, *git, PushedRef{*scope.revision, *scope.since}, *remote);
  return checkScope(invocation, *git, scope);
}

} // namespace

Expected<ExitCode> runHook(Invocation &invocation) {
  if (!invocation.arguments.isVerbose)
    invocation.heldVerdict.emplace();
  Expected<ExitCode> exitCode = checkWhatTheCallerImplies(invocation);
  if (exitCode && *exitCode == ExitCode::Clean)
    if (Error error = invocation.terminal.print(invocation.heldVerdict.value_or("")))
      return error;
  return exitCode;
}

} // namespace layerlint
