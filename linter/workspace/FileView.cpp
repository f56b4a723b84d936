#include "workspace/FileView.h"

#include "support/Encoding.h"
#include "support/InputError.h"
#include "support/Limits.h"
#include "support/Paths.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Errno.h>

#include <algorithm>
#include <array>
#include <climits>
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

// POSIX calls stand in for LLVM's here because the cache needs a file's change time, which LLVM
// does not expose, and because opening a pipe must not block.

namespace layerlint {
namespace {

using CPath = llvm::SmallString<256>;

int64_t nanoseconds(const timespec &time) { return time.tv_sec * 1'000'000'000 + time.tv_nsec; }

Entry entryOf(const struct stat &status) {
#ifdef __APPLE__
  const timespec modified = status.st_mtimespec, changed = status.st_ctimespec;
#else
  const timespec modified = status.st_mtim, changed = status.st_ctim;
#endif
  const Stamp stamp{uint64_t(status.st_size), status.st_ino, nanoseconds(modified),
                    nanoseconds(changed)};
  if (S_ISREG(status.st_mode))
    return {EntryKind::File, stamp};
  if (S_ISDIR(status.st_mode))
    return {EntryKind::Folder, stamp};
  if (S_ISLNK(status.st_mode))
    return {EntryKind::Link, stamp};
  return {};
}

Error cannotRead(StringRef path) {
  return errorAt({path.str()}, "cannot be read: " + llvm::sys::StrError());
}

Error tooLarge(StringRef path, size_t limit) {
  return errorAt({path.str()},
                 "is larger than the limit of " + Twine(limit / limits::MiB) + " MiB");
}

} // namespace

Entry FileView::look(StringRef path) const {
  if (auto file = files.find(path); file != files.end())
    return {EntryKind::File, {file->second.size()}};
  if (!hidden.empty() && hidden.contains(path))
    return {};
  struct stat status{};
  if (::lstat(CPath(path).c_str(), &status) == 0)
    return entryOf(status);
  return {folders.contains(path) ? EntryKind::Folder : EntryKind::Absent, {}};
}

EntryKind FileView::kindOf(StringRef path) const {
  const EntryKind kind = look(path).kind;
  if (kind != EntryKind::Link)
    return kind;
  const EntryKind target = look(realPath(path)).kind;
  return target == EntryKind::Link ? EntryKind::Absent : target;
}

std::string FileView::linkText(StringRef path) {
  std::array<char, PATH_MAX> text{};
  const ssize_t length = ::readlink(CPath(path).c_str(), text.data(), text.size());
  return {text.data(), size_t(std::max<ssize_t>(length, 0))};
}

Expected<std::vector<FolderEntry>> FileView::list(StringRef folder) const {
  std::vector<FolderEntry> entries;
  const auto overlaid = folders.find(folder);
  if (overlaid != folders.end())
    for (const auto &child : overlaid->second)
      entries.push_back({child.getKey().str(), child.second});

  if (DIR *stream = ::opendir(CPath(folder).c_str())) {
    while (const dirent *child = ::readdir(stream)) {
      const StringRef name = child->d_name;
      if (name == "." || name == ".." ||
          (overlaid != folders.end() && overlaid->second.contains(name)))
        continue;
      EntryKind kind = child->d_type == DT_DIR ? EntryKind::Folder : EntryKind::File;
      if (child->d_type != DT_DIR && child->d_type != DT_REG)
        kind = look(joinPath(folder, name)).kind;
      if (kind != EntryKind::Absent && (hidden.empty() || !hidden.contains(joinPath(folder, name))))
        entries.push_back({name.str(), kind});
    }
    ::closedir(stream);
  } else if (errno != ENOENT || overlaid == folders.end()) {
    return cannotRead(folder);
  }
  std::ranges::sort(entries, {}, &FolderEntry::name);
  return entries;
}

Error FileView::read(StringRef path, size_t limit, std::string &bytes) const {
  if (auto file = files.find(path); file != files.end()) {
    if (file->second.size() > limit)
      return tooLarge(path, limit);
    bytes.assign(file->second.begin(), file->second.end());
    return Error::success();
  }

  const int descriptor = ::open(CPath(path).c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0)
    return cannotRead(path);
  auto closer = llvm::make_scope_exit([&] { ::close(descriptor); });
  struct stat status{};
  if (::fstat(descriptor, &status) != 0)
    return cannotRead(path);
  if (!S_ISREG(status.st_mode))
    return errorAt({path.str()}, "is not a regular file");
  if (uint64_t(status.st_size) > limit)
    return tooLarge(path, limit);

  bytes.resize(size_t(status.st_size));
  size_t filled = 0;
  while (filled < bytes.size()) {
    const ssize_t got = llvm::sys::RetryAfterSignal(-1, ::read, descriptor, bytes.data() + filled,
                                                    bytes.size() - filled);
    if (got < 0)
      return cannotRead(path);
    if (got == 0)
      break;
    filled += size_t(got);
  }
  bytes.resize(filled);
  return Error::success();
}

Error FileView::readPart(StringRef path, uint64_t offset, size_t length, std::string &bytes) const {
  if (auto file = files.find(path); file != files.end()) {
    bytes = file->second.substr(offset, length);
    return Error::success();
  }
  const int descriptor = ::open(CPath(path).c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0)
    return cannotRead(path);
  auto closer = llvm::make_scope_exit([&] { ::close(descriptor); });
  bytes.resize(length);
  const ssize_t got =
      llvm::sys::RetryAfterSignal(-1, ::pread, descriptor, bytes.data(), length, off_t(offset));
  if (got < 0)
    return cannotRead(path);
  bytes.resize(size_t(got));
  return Error::success();
}

Expected<std::string> FileView::readText(StringRef path, size_t limit) const {
  std::string bytes;
  if (Error error = read(path, limit, bytes))
    return error;
  return decodeText(std::move(bytes));
}

void FileView::overlayStatic(StringRef path, StringRef content) {
  files[path] = content;
  EntryKind kind = EntryKind::File;
  for (; path != "/" && !path.empty(); path = folderOf(path), kind = EntryKind::Folder)
    if (!folders[folderOf(path)].try_emplace(baseName(path), kind).second)
      break;
}

void FileView::overlay(StringRef path, std::string content) {
  overlayStatic(path, ownedContent.emplace_back(std::move(content)));
}

} // namespace layerlint
