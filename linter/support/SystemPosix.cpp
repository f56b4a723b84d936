// System.h for Linux and macOS.
#ifndef _WIN32
#include "support/System.h"

#include "support/InputError.h"
#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Errno.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>

#include <array>
#include <climits>
#include <csignal>
#include <cstring>
#include <dirent.h>
#include <fcntl.h>
#include <functional>
#include <poll.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef __APPLE__
extern char **environ;
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

namespace layerlint::sys {
namespace {

using CPath = llvm::SmallString<256>;
using llvm::sys::RetryAfterSignal;

int64_t nanoseconds(const timespec &time) { return time.tv_sec * 1'000'000'000 + time.tv_nsec; }

Error cannotRead(StringRef path) {
  return errorAt({path.str()}, "cannot be read: " + llvm::sys::StrError());
}

#ifdef __APPLE__
// macOS cannot make a pipe that closes on exec in one step, but can close all that a child should
// not have.
constexpr short SpawnFlags = POSIX_SPAWN_CLOEXEC_DEFAULT;
int makePipe(int *ends) { return ::pipe(ends); }
#else
constexpr short SpawnFlags = 0;
int makePipe(int *ends) { return ::pipe2(ends, O_CLOEXEC); }
#endif

/// Makes a write to a closed pipe, or past a size limit, fail instead of ending the process.
void ignoreWriteSignals() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

/// The pipe to one standard stream of a child process.
class Channel {
public:
  explicit Channel(int stream) {
    if (makePipe(ends.data()) == 0 && stream == STDIN_FILENO) {
      std::swap(ends[0], ends[1]);
      ::fcntl(parentEnd(), F_SETFL, O_NONBLOCK);
    }
  }
  ~Channel() {
    closeChildEnd();
    closeParentEnd();
  }
  Channel(const Channel &) = delete;
  Channel &operator=(const Channel &) = delete;

  int parentEnd() const { return ends[0]; }
  int childEnd() const { return ends[1]; }
  bool isOpen() const { return parentEnd() >= 0; }
  void closeParentEnd() { closeEnd(ends[0]); }
  void closeChildEnd() { closeEnd(ends[1]); }

  /// Sends what fits without waiting, drops that from `text`, and closes once nothing is left.
  void send(StringRef &text) {
    const ssize_t sent = ::write(parentEnd(), text.data(), text.size());
    text = text.drop_front(std::max<ssize_t>(sent, 0));
    if (text.empty() || (sent < 0 && errno != EAGAIN && errno != EINTR))
      closeParentEnd();
  }

  /// Appends what has arrived to `text`, and closes at the end of the stream.
  void receive(std::string &text) {
    std::array<char, 65536> buffer;
    const ssize_t got = RetryAfterSignal(-1, ::read, parentEnd(), buffer.data(), buffer.size());
    if (got > 0)
      text.append(buffer.data(), size_t(got));
    else
      closeParentEnd();
  }

private:
  static void closeEnd(int &descriptor) {
    if (descriptor >= 0)
      ::close(std::exchange(descriptor, -1));
  }

  std::array<int, 2> ends{-1, -1};
};

/// The null-terminated array that `posix_spawn` takes.
std::vector<char *> pointersTo(Strings &words) {
  std::vector<char *> pointers;
  for (std::string &word : words)
    pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

/// Serves the three streams together, since a child that waits to write does not read.
void communicate(std::array<Channel, 3> &streams, StringRef input, ProcessResult &result) {
  while (llvm::any_of(streams, std::mem_fn(&Channel::isOpen))) {
    std::array<pollfd, 3> waits{{{streams[0].parentEnd(), POLLOUT, 0},
                                 {streams[1].parentEnd(), POLLIN, 0},
                                 {streams[2].parentEnd(), POLLIN, 0}}};
    RetryAfterSignal(-1, ::poll, waits.data(), waits.size(), -1);
    if (waits[0].revents != 0)
      streams[0].send(input);
    if (waits[1].revents != 0)
      streams[1].receive(result.output);
    if (waits[2].revents != 0)
      streams[2].receive(result.errors);
  }
}

Entry entryIn(int folder, StringRef path) {
  struct stat found{};
  if (::fstatat(folder, CPath(path).c_str(), &found, AT_SYMLINK_NOFOLLOW) != 0)
    return {};
  const FileStatus status{uint64_t(found.st_size), found.st_ino, nanoseconds(found.st_mtim),
                          nanoseconds(found.st_ctim)};
  if (S_ISREG(found.st_mode))
    return {EntryKind::File, status};
  if (S_ISDIR(found.st_mode))
    return {EntryKind::Folder, status};
  if (S_ISLNK(found.st_mode))
    return {EntryKind::Link, status};
  return {};
}

} // namespace

Entry entryAt(StringRef path) { return entryIn(AT_FDCWD, path); }

std::vector<Entry> entriesIn(StringRef folder, ArrayRef<StringRef> names) {
  const int descriptor = ::open(CPath(folder).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  std::vector<Entry> entries;
  entries.reserve(names.size());
  for (const StringRef name : names)
    entries.push_back(descriptor < 0 ? entryAt(joinPath(folder, name)) : entryIn(descriptor, name));
  if (descriptor >= 0)
    ::close(descriptor);
  return entries;
}

std::string linkTarget(StringRef path) {
  std::array<char, PATH_MAX> text;
  const ssize_t length = ::readlink(CPath(path).c_str(), text.data(), text.size());
  return {text.data(), size_t(std::max<ssize_t>(length, 0))};
}

Expected<std::vector<FolderEntry>> listFolder(StringRef folder) {
  DIR *stream = ::opendir(CPath(folder).c_str());
  if (stream == nullptr)
    return cannotRead(folder);
  std::vector<FolderEntry> entries;
  while (const dirent *child = ::readdir(stream)) {
    const StringRef name = child->d_name;
    if (name == "." || name == "..")
      continue;
    EntryKind kind = child->d_type == DT_DIR ? EntryKind::Folder : EntryKind::File;
    if (child->d_type != DT_DIR && child->d_type != DT_REG)
      kind = entryAt(joinPath(folder, name)).kind;
    if (kind != EntryKind::Absent)
      entries.push_back({name.str(), kind});
  }
  ::closedir(stream);
  return entries;
}

Expected<StringRef> readFile(StringRef path, size_t limit,
                             llvm::function_ref<char *(size_t)> allocate, uint64_t offset,
                             size_t length) {
  // Without O_NONBLOCK, opening a named pipe waits for a writer.
  const int descriptor = ::open(CPath(path).c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0)
    return cannotRead(path);
  auto closer = llvm::make_scope_exit([&] { ::close(descriptor); });
  struct stat status{};
  if (::fstat(descriptor, &status) != 0)
    return cannotRead(path);
  if (!S_ISREG(status.st_mode))
    return errorAt({path.str()}, "is not a regular file");
  const auto size = uint64_t(status.st_size);
  if (size > limit)
    return tooLarge(path, limit);

  length = std::min<uint64_t>(length, size - std::min(offset, size));
  char *bytes = allocate(length);
  size_t filled = 0;
  while (filled < length) {
    const ssize_t got = RetryAfterSignal(-1, ::pread, descriptor, bytes + filled, length - filled,
                                         off_t(offset + filled));
    if (got < 0)
      return cannotRead(path);
    if (got == 0)
      break;
    filled += size_t(got);
  }
  return StringRef(bytes, filled);
}

std::optional<int> standardStreamAt(StringRef path) {
  struct stat named{};
  struct stat opened{};
  if (::stat(CPath(path).c_str(), &named) != 0)
    return std::nullopt;
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO})
    if (::fstat(descriptor, &opened) == 0 && opened.st_dev == named.st_dev &&
        opened.st_ino == named.st_ino)
      return descriptor;
  return std::nullopt;
}

bool containsBytes(StringRef text, StringRef part) {
  return ::memmem(text.data(), text.size(), part.data(), part.size()) != nullptr;
}

void copyPermissions(StringRef path, int descriptor) {
  namespace fs = llvm::sys::fs;
  if (fs::file_status old; !fs::status(path, old)) {
    // Only root may change an owner, and some file systems have no permissions.
    std::ignore = fs::changeFileOwnership(descriptor, old.getUser(), old.getGroup());
    std::ignore = fs::setPermissions(descriptor, old.permissions());
  }
}

std::error_code replaceFile(StringRef path, StringRef replacement) {
  return llvm::sys::fs::rename(replacement, path);
}

Strings startProgram(int count, char **words) {
  // A closed pipe or a full quota should be an error that is reported, with no temporary file left.
  ignoreWriteSignals();
#ifdef __GLIBC__
  // By default, glibc makes a system call for every few pages that the heap grows.
  ::mallopt(M_TOP_PAD, 16 << 20);
#endif
  return {words, words + count};
}

void releaseFreeMemory() {
#ifdef __GLIBC__
  ::malloc_trim(0);
#endif
}

void ignoreInterrupts() {
  // The signals are blocked, because LLVM would replace SIG_IGN with its own handler. That handler
  // would also take a write past a size limit for a crash.
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ})
    sigaddset(&signals, signal);
  ::pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

Strings environmentWithout(ArrayRef<StringRef> names) {
  Strings kept;
  for (char **entry = environ; *entry != nullptr; ++entry)
    if (!llvm::is_contained(names, StringRef(*entry).split('=').first))
      kept.emplace_back(*entry);
  return kept;
}

Expected<ProcessResult> runProcess(ArrayRef<std::string> command, ArrayRef<std::string> environment,
                                   StringRef input) {
  const llvm::ErrorOr<std::string> program = llvm::sys::findProgramByName(command.front());
  if (!program)
    return failure(command.front() + " is not on PATH");

  ignoreWriteSignals(); // The child may exit before it has read its input.
  // A job runner may pass SIG_IGN on, under which the system discards the child's exit code.
  std::signal(SIGCHLD, SIG_DFL);
  std::array streams{Channel(STDIN_FILENO), Channel(STDOUT_FILENO), Channel(STDERR_FILENO)};
  if (!llvm::all_of(streams, std::mem_fn(&Channel::isOpen)))
    return failure("cannot run " + command.front() + ": " + llvm::sys::StrError());
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  for (const auto [descriptor, stream] : llvm::enumerate(streams))
    ::posix_spawn_file_actions_adddup2(&actions, stream.childEnd(), int(descriptor));
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  ::posix_spawnattr_setflags(&attributes, SpawnFlags);
  Strings words = command.vec(), variables = environment.vec();
  pid_t child = 0;
  const int code = ::posix_spawn(&child, program->c_str(), &actions, &attributes,
                                 pointersTo(words).data(), pointersTo(variables).data());
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&actions);
  if (code != 0)
    return failure("cannot run " + command.front() + ": " + llvm::sys::StrError(code));

  for (Channel &stream : streams)
    stream.closeChildEnd();
  ProcessResult result;
  communicate(streams, input, result);
  int status = 0;
  if (RetryAfterSignal(-1, ::waitpid, child, &status, 0) != child)
    return failure("cannot tell how " + command.front() + " ended: " + llvm::sys::StrError());
  result.exitCode = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
  return result;
}

} // namespace layerlint::sys
#endif
