// System.h for Windows 10 and later.
#ifdef _WIN32
#include "support/System.h"

#include "support/InputError.h"
#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/StringSaver.h>
#include <llvm/Support/WindowsError.h>

#include <array>
#include <fcntl.h>
#include <io.h>
#include <mutex>
#include <thread>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

namespace layerlint::sys {
namespace {

struct HandleCloser {
  void operator()(HANDLE handle) const { ::CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

/// A change time that makes `Snapshot::isRacy` true, for an entry whose status does not show
/// whether it has changed.
constexpr int64_t UnknownChangeTime = INT64_MAX / 2;

/// The most bytes for one call of ReadFile or WriteFile.
constexpr size_t MostBytesAtOnce = size_t{1} << 30;

/// Text that is not UTF-8 is in the system's code page, as Microsoft's compiler assumes.
std::wstring widened(StringRef text) {
  std::wstring wide;
  if (llvm::ConvertUTF8toWide(text, wide))
    return wide;
  // A path may join a folder in UTF-8 and a name from a source in the code page.
  if (const size_t slash = text.find('/'); slash != StringRef::npos)
    return widened(text.take_front(slash)) + L'/' + widened(text.substr(slash + 1));
  wide.resize(text.size());
  wide.resize(::MultiByteToWideChar(CP_ACP, 0, text.data(), int(text.size()), wide.data(),
                                    int(wide.size())));
  return wide;
}

std::string narrowed(const std::wstring &wide) {
  std::string text;
  llvm::convertWideToUTF8(wide, text);
  return text;
}

/// The form of a path that starts with `\\?\`. It may be of any length, and in it `aux.h` is a file
/// and not a device. Empty for a path that has no drive.
std::wstring extendedPath(StringRef path) {
  const std::string tidy = tidyPath(path);
  const StringRef drive = driveOf(tidy);
  if (drive.empty())
    return {};
  std::wstring wide =
      widened(drive.ends_with(":/") ? "//?/" + tidy
                                    : "//?/UNC" + tidy.substr(1) + (drive == tidy ? "/" : ""));
  std::ranges::replace(wide, L'/', L'\\');
  return wide;
}

/// Leaves others free to read, write and replace the file. Null on a failure.
Handle openPath(StringRef path, DWORD access, DWORD flags = 0) {
  HANDLE handle = ::CreateFileW(extendedPath(path).c_str(), access,
                                FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags, nullptr);
  return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

std::error_code lastError() { return llvm::mapWindowsError(::GetLastError()); }

Error cannotRead(StringRef path) {
  const std::error_code code = lastError();
  return errorAt({path.str()}, "cannot be read: " + code.message());
}

/// Windows counts in steps of 100 ns from the year 1601.
int64_t nanoseconds(LARGE_INTEGER time) {
  constexpr int64_t Year1970 = 116'444'736'000'000'000;
  return int64_t(uint64_t(time.QuadPart - Year1970) * 100);
}

bool writeAll(HANDLE handle, StringRef text) {
  for (DWORD sent = 0; !text.empty(); text = text.drop_front(sent))
    if (!::WriteFile(handle, text.data(), DWORD(std::min(text.size(), MostBytesAtOnce)), &sent,
                     nullptr))
      return false;
  return true;
}

std::string readAll(HANDLE pipe) {
  std::string text;
  std::array<char, 65536> buffer;
  for (DWORD got = 0; ::ReadFile(pipe, buffer.data(), buffer.size(), &got, nullptr);)
    text.append(buffer.data(), got);
  return text;
}

/// A running child process, and this process's ends of the pipes to its standard streams.
struct Child {
  Handle process;
  std::array<Handle, 3> streams;
};

std::error_code start(StringRef program, ArrayRef<std::string> command,
                      ArrayRef<std::string> environment, Child &child) {
  llvm::ErrorOr<std::wstring> line =
      llvm::sys::flattenWindowsCommandLine(SmallVector<StringRef>(command.begin(), command.end()));
  if (!line)
    return line.getError();
  std::wstring variables;
  for (const std::string &variable : environment)
    variables += widened(variable) + L'\0';
  variables += L'\0';

  // A child inherits every inheritable handle, so two that started at once would hold each other's
  // pipes open.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  std::array<Handle, 3> childEnds;
  for (size_t stream = 0; stream < childEnds.size(); ++stream) {
    HANDLE readEnd = nullptr, writeEnd = nullptr;
    if (!::CreatePipe(&readEnd, &writeEnd, nullptr, 1 << 16))
      return lastError();
    childEnds[stream].reset(stream == 0 ? readEnd : writeEnd);
    child.streams[stream].reset(stream == 0 ? writeEnd : readEnd);
    ::SetHandleInformation(childEnds[stream].get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  }
  STARTUPINFOW startup{.cb = sizeof(STARTUPINFOW),
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = childEnds[0].get(),
                       .hStdOutput = childEnds[1].get(),
                       .hStdError = childEnds[2].get()};
  // Under an editor there may be no console to share, and Windows would open a window for one.
  const DWORD flags = CREATE_UNICODE_ENVIRONMENT | (::GetConsoleCP() == 0 ? CREATE_NO_WINDOW : 0);
  PROCESS_INFORMATION started{};
  if (!::CreateProcessW(widened(program).c_str(), line->data(), nullptr, nullptr, TRUE, flags,
                        variables.data(), nullptr, &startup, &started))
    return lastError();
  ::CloseHandle(started.hThread);
  child.process.reset(started.hProcess);
  return {};
}

} // namespace

Entry entryAt(StringRef path) {
  if (path == RootFolder)
    return {EntryKind::Folder, {.changedNs = UnknownChangeTime}};
  const Handle file = openPath(path, FILE_READ_ATTRIBUTES, FILE_FLAG_OPEN_REPARSE_POINT);
  BY_HANDLE_FILE_INFORMATION found{};
  FILE_BASIC_INFO times{};
  if (!file || !::GetFileInformationByHandle(file.get(), &found))
    return {};
  ::GetFileInformationByHandleEx(file.get(), FileBasicInfo, &times, sizeof times);
  // FAT has no change time.
  FileStatus status{
      uint64_t{found.nFileSizeHigh} << 32 | found.nFileSizeLow,
      uint64_t{found.nFileIndexHigh} << 32 | found.nFileIndexLow, nanoseconds(times.LastWriteTime),
      times.ChangeTime.QuadPart == 0 ? UnknownChangeTime : nanoseconds(times.ChangeTime)};

  // Not every reparse point leads elsewhere: the files of OneDrive are such points too.
  if ((found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 || !hasParent(path)) {
    if (!openPath(path, FILE_READ_ATTRIBUTES))
      return {};
    if (const std::string target = linkTarget(path); !target.empty() && target != path) {
      status.changedNs = UnknownChangeTime; // Any link on the way to the target may change.
      return {EntryKind::Link, status};
    }
  }
  const bool isFolder = (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
  return {isFolder ? EntryKind::Folder : EntryKind::File, status};
}

std::vector<Entry> entriesIn(StringRef folder, ArrayRef<StringRef> names) {
  // A listing of the folder has the same fields, but NTFS updates those late.
  std::vector<Entry> entries;
  entries.reserve(names.size());
  for (const StringRef name : names)
    entries.push_back(entryAt(joinPath(folder, name)));
  return entries;
}

std::string linkTarget(StringRef path) {
  const Handle file = openPath(path, FILE_READ_ATTRIBUTES);
  std::wstring target(size_t{1} << 15, L'\0');
  const DWORD length =
      file ? ::GetFinalPathNameByHandleW(file.get(), target.data(), DWORD(target.size()), 0) : 0;
  target.resize(length < target.size() ? length : 0);
  return tidyPath(narrowed(target));
}

Expected<std::vector<FolderEntry>> listFolder(StringRef folder) {
  std::vector<FolderEntry> entries;
  WIN32_FIND_DATAW child;
  HANDLE search =
      ::FindFirstFileExW(extendedPath(joinPath(folder, "*")).c_str(), FindExInfoBasic, &child,
                         FindExSearchNameMatch, nullptr, FIND_FIRST_EX_LARGE_FETCH);
  if (search == INVALID_HANDLE_VALUE) {
    if (::GetLastError() == ERROR_FILE_NOT_FOUND) // An empty drive lacks even ".".
      return entries;
    return cannotRead(folder);
  }
  do {
    std::string name = narrowed(child.cFileName);
    if (name.empty() || name == "." || name == "..")
      continue;
    EntryKind kind = (child.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? EntryKind::Folder
                                                                              : EntryKind::File;
    if ((child.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0)
      kind = entryAt(joinPath(folder, name)).kind;
    if (kind != EntryKind::Absent)
      entries.push_back({std::move(name), kind});
  } while (::FindNextFileW(search, &child));
  Error error = ::GetLastError() == ERROR_NO_MORE_FILES ? Error::success() : cannotRead(folder);
  ::FindClose(search);
  if (error)
    return error;
  return entries;
}

Expected<StringRef> readFile(StringRef path, size_t limit,
                             llvm::function_ref<char *(size_t)> allocate, uint64_t offset,
                             size_t length) {
  const Handle file = openPath(path, GENERIC_READ);
  FILE_STANDARD_INFO status{};
  if (!file ||
      !::GetFileInformationByHandleEx(file.get(), FileStandardInfo, &status, sizeof status))
    return cannotRead(path);
  if (status.Directory || ::GetFileType(file.get()) != FILE_TYPE_DISK)
    return errorAt({path.str()}, "is not a regular file");
  const auto size = uint64_t(status.EndOfFile.QuadPart);
  if (size > limit)
    return tooLarge(path, limit);

  length = std::min<uint64_t>(length, size - std::min(offset, size));
  char *bytes = allocate(length);
  size_t filled = 0;
  while (filled < length) {
    Expected<size_t> got = llvm::sys::fs::readNativeFileSlice(
        file.get(), {bytes + filled, std::min(length - filled, MostBytesAtOnce)}, offset + filled);
    if (!got)
      return errorAt({path.str()}, "cannot be read: " + causeOf(got.takeError()));
    if (*got == 0)
      break;
    filled += *got;
  }
  return StringRef(bytes, filled);
}

bool containsBytes(StringRef text, StringRef part) { return text.contains(part); }

// A script that other platforms run too may use their names.
std::optional<int> standardStreamAt(StringRef path) {
  const StringRef name = path.drop_front(driveOf(path).size());
  if (name != "dev/stdout" && name != "dev/stderr")
    return std::nullopt;
  return name == "dev/stdout" ? 1 : 2;
}

// A new file gets the permissions of its folder, as files on Windows usually have.
void copyPermissions(StringRef /*path*/, int /*descriptor*/) {}

std::error_code replaceFile(StringRef path, StringRef replacement) {
  // Windows refuses to rename over a file that a program has open in the usual way. A virus scanner
  // lets go after a moment. Most editors and compilers do not, but allow a write.
  std::error_code code;
  for (unsigned attempt = 0; attempt < 10; ::Sleep(10 * ++attempt))
    if (code = llvm::sys::fs::rename(replacement, path); code != std::errc::permission_denied)
      return code;
  const Handle file = openPath(path, GENERIC_WRITE);
  const auto content = llvm::MemoryBuffer::getFile(
      replacement, /*IsText=*/false, /*RequiresNullTerminator=*/true, /*IsVolatile=*/true);
  if (!file || !content)
    return code;
  // The size is set first, so that a full disk leaves the old content whole.
  FILE_END_OF_FILE_INFO size{};
  size.EndOfFile.QuadPart = LONGLONG((*content)->getBufferSize());
  if (!::SetFileInformationByHandle(file.get(), FileEndOfFileInfo, &size, sizeof size) ||
      !writeAll(file.get(), (*content)->getBuffer()))
    return lastError();
  std::ignore = llvm::sys::fs::remove(replacement);
  return {};
}

Strings startProgram(int /*count*/, char ** /*words*/) {
  // The C library would turn each LF into CRLF, and so damage a diff or a message to an editor.
  for (const int descriptor : {0, 1, 2})
    ::_setmode(descriptor, _O_BINARY);
  for (const DWORD stream : {STD_OUTPUT_HANDLE, STD_ERROR_HANDLE})
    if (DWORD mode = 0; ::GetConsoleMode(::GetStdHandle(stream), &mode))
      ::SetConsoleMode(::GetStdHandle(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  // Without this, a look at a drive with no disk in it opens a dialog.
  ::SetErrorMode(SEM_FAILCRITICALERRORS);

  // The words that `main` gets have lost the characters that the system's code page lacks.
  llvm::BumpPtrAllocator arena;
  llvm::StringSaver saver(arena);
  SmallVector<const char *> words;
  llvm::cl::TokenizeWindowsCommandLineFull(narrowed(::GetCommandLineW()), saver, words);
  return {words.begin(), words.end()};
}

void releaseFreeMemory() {}

void ignoreInterrupts() { ::SetConsoleCtrlHandler(nullptr, TRUE); }

Strings environmentWithout(ArrayRef<StringRef> names) {
  Strings kept;
  wchar_t *block = ::GetEnvironmentStringsW();
  for (const wchar_t *entry = block; *entry != L'\0'; entry += std::wcslen(entry) + 1)
    if (std::string variable = narrowed(entry);
        !variable.empty() &&
        !llvm::is_contained(names, StringRef(variable).split('=').first.upper()))
      kept.push_back(std::move(variable));
  ::FreeEnvironmentStringsW(block);
  return kept;
}

Expected<ProcessResult> runProcess(ArrayRef<std::string> command, ArrayRef<std::string> environment,
                                   StringRef input) {
  // Windows' own search starts in the current folder, where a repository could have a git.exe.
  const std::optional<std::string> program = findProgram(command.front());
  if (!program)
    return failure(command.front() + " is not on PATH");
  Child child;
  if (const std::error_code code = start(*program, command, environment, child))
    return failure("cannot run " + command.front() + ": " + code.message());

  // Each stream has a thread, since a child that waits to write does not read.
  ProcessResult result;
  std::thread writer([&] { writeAll(std::exchange(child.streams[0], {}).get(), input); });
  std::thread reader([&] { result.errors = readAll(child.streams[2].get()); });
  result.output = readAll(child.streams[1].get());
  writer.join();
  reader.join();
  DWORD exitCode = 0;
  if (::WaitForSingleObject(child.process.get(), INFINITE) != WAIT_OBJECT_0 ||
      !::GetExitCodeProcess(child.process.get(), &exitCode))
    return failure("cannot tell how " + command.front() + " ended: " + lastError().message());
  result.exitCode = int(exitCode);
  return result;
}

} // namespace layerlint::sys
#endif
