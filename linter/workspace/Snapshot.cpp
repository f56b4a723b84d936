#include "workspace/Snapshot.h"

#include "support/Encoding.h"
#include "support/InputError.h"
#include "support/Paths.h"
#include "workspace/InputLog.h"

#include <llvm/Support/Allocator.h>
#include <llvm/Support/Process.h>

#include <algorithm>
#include <cassert>
#include <chrono>
#include <mutex>

namespace layerlint {

/// The content of each file as it was first read.
class Snapshot::Disk {
public:
  Expected<StringRef> read(StringRef path, size_t limit) {
    std::unique_lock tableLock(mutex);
    Slot &slot = files[path];
    tableLock.unlock();

    const std::scoped_lock slotLock(slot.mutex);
    if (!slot.content) {
      char *memory = nullptr;
      Expected<StringRef> content = sys::readFile(path, limit, [&](size_t size) {
        const std::scoped_lock lock(mutex);
        return memory = arena.Allocate<char>(size + 1);
      });
      if (!content)
        return content;
      memory[content->size()] = '\0';
      slot.content = *content;
    }
    return *slot.content;
  }

  const int64_t openedNs = std::chrono::duration_cast<std::chrono::nanoseconds>(
                               std::chrono::system_clock::now().time_since_epoch())
                               .count();

private:
  struct Slot {
    std::mutex mutex;
    std::optional<StringRef> content;
  };

  std::mutex mutex;
  llvm::StringMap<Slot> files;
  llvm::BumpPtrAllocatorImpl<llvm::MallocAllocator, size_t{1} << 20> arena;
};

Snapshot::Snapshot() : Snapshot(nullptr) {}

Snapshot::Snapshot(std::shared_ptr<InputLog> log)
    : disk(std::make_shared<Disk>()), log(std::move(log)) {}

Snapshot Snapshot::empty() {
  Snapshot snapshot;
  snapshot.set(sys::RootFolder, {.kind = EntryKind::Folder});
  return snapshot;
}

const Snapshot::Override *Snapshot::overrideOf(StringRef path) const {
  const auto found = overrides.find(path);
  return found == overrides.end() ? nullptr : &found->second;
}

/// Whether no override of a folder above `path` takes the disk's entry out of the snapshot.
bool Snapshot::isOnDisk(StringRef path) const {
  while (!overrides.empty() && hasParent(path)) {
    path = folderOf(path);
    if (overrides.contains(path))
      return false;
  }
  return true;
}

Entry Snapshot::diskEntryAt(StringRef path, bool isListed) const {
  const Entry entry = sys::entryAt(path);
  if (log)
    log->addPath(path, {entry, isListed});
  return entry;
}

/// Call this before the read, so that the logged status is never newer than the content.
void Snapshot::logRead(StringRef path) const {
  if (log && !log->hasPath(path))
    diskEntryAt(path);
}

Entry Snapshot::entryAt(StringRef path) const {
  const Override *entry = overrideOf(path);
  if (!entry)
    return isOnDisk(path) ? diskEntryAt(path) : Entry();
  const auto content = entry->load ? llvm::expectedToOptional(entry->load()) : std::nullopt;
  return {entry->kind, {.size = content.value_or("").size()}};
}

Entry Snapshot::probe(StringRef path) const {
  if (isOverlaid(path))
    return entryAt(path);
  const Entry entry = sys::entryAt(path);
  if (log && entry.kind != EntryKind::Absent)
    log->addPath(path, {entry});
  return entry;
}

/// `entryAt(path).kind`, without loading a file to learn its size.
EntryKind Snapshot::kindAt(StringRef path) const {
  const Override *entry = overrideOf(path);
  return entry ? entry->kind : entryAt(path).kind;
}

EntryKind Snapshot::kindOf(StringRef path) const {
  const EntryKind kind = kindAt(realPath(path));
  return kind == EntryKind::Link ? EntryKind::Absent : kind;
}

std::string Snapshot::linkTarget(StringRef path) const {
  const Override *entry = overrideOf(path);
  if (!entry)
    return sys::linkTarget(path);
  return entry->kind == EntryKind::Link ? llvm::expectedToOptional(entry->load()).value_or("").str()
                                        : "";
}

std::string Snapshot::realPath(StringRef path) const {
  constexpr unsigned MostLinks = 40; // As many as Linux follows.
  std::string real = sys::RootFolder.str(), pending = path.str();
  unsigned links = 0;
  for (StringRef rest = pending; !rest.empty();) {
    StringRef segment;
    std::tie(segment, rest) = rest.split('/');
    if (segment.empty() || segment == ".")
      continue;
    std::string next = segment == ".." ? folderOf(real).str() : joinPath(real, segment);
    if (links < MostLinks && kindAt(next) == EntryKind::Link) {
      ++links;
      rest = pending = joinPath(linkTarget(next), rest.ltrim('/'));
      if (isAbsolute(pending))
        real = sys::RootFolder;
    } else {
      real = std::move(next);
    }
  }
  return real;
}

Expected<std::vector<FolderEntry>> Snapshot::list(StringRef folder) const {
  std::vector<FolderEntry> entries;
  const Override *own = overrideOf(folder);
  if (own ? own->kind != EntryKind::Folder : !isOnDisk(folder))
    return errorAt({folder.str()}, "cannot be read: No such folder");
  if (!own && log)
    diskEntryAt(folder, /*isListed=*/true);
  if (!own)
    if (Error error = sys::listFolder(folder).moveInto(entries))
      return error;

  if (const auto names = children.find(folder); names != children.end()) {
    std::erase_if(entries,
                  [&](const FolderEntry &entry) { return names->second.contains(entry.name); });
    for (const StringRef name : names->second.keys())
      if (const EntryKind kind = kindAt(joinPath(folder, name)); kind != EntryKind::Absent)
        entries.push_back({name.str(), kind});
  }
  std::ranges::sort(entries, {}, &FolderEntry::name);
  return entries;
}

Expected<StringRef> Snapshot::read(StringRef path, size_t limit) const {
  const Override *entry = overrideOf(path);
  if (entry ? entry->kind != EntryKind::File : !isOnDisk(path))
    return errorAt({path.str()}, "cannot be read: No such file or directory");
  if (!entry)
    logRead(path);
  Expected<StringRef> content = entry ? entry->load() : disk->read(path, limit);
  if (content && content->size() > limit)
    return tooLarge(path, limit);
  return content;
}

Expected<std::string> Snapshot::readText(StringRef path, size_t limit) const {
  Expected<StringRef> bytes = read(realPath(path), limit);
  if (!bytes)
    return bytes.takeError();
  return decodeText(bytes->str());
}

Error Snapshot::copy(StringRef path, size_t limit, uint64_t offset, size_t length,
                     std::string &bytes) const {
  auto resize = [&](size_t size) {
    bytes.resize(size);
    return bytes.data();
  };
  const bool isFromDisk = !overrideOf(path) && isOnDisk(path);
  if (isFromDisk)
    logRead(path);
  Expected<StringRef> content =
      isFromDisk ? sys::readFile(path, limit, resize, offset, length) : read(path, limit);
  if (!content)
    return content.takeError();
  if (isFromDisk)
    bytes.resize(content->size());
  else
    bytes = content->substr(offset, length);
  return Error::success();
}

Error Snapshot::readInto(StringRef path, size_t limit, std::string &bytes) const {
  return copy(path, limit, 0, SIZE_MAX, bytes);
}

Error Snapshot::readPart(StringRef path, uint64_t offset, size_t length, std::string &bytes) const {
  return copy(path, SIZE_MAX, offset, length, bytes);
}

bool Snapshot::isRacy(const FileStatus &status) const {
  // Kernel clocks tick every few milliseconds. A file system that keeps whole seconds may tick
  // every two.
  constexpr int64_t Second = 1'000'000'000;
  const int64_t tick = status.changedNs % Second == 0 ? 2 * Second : Second / 20;
  return status.inode == 0 || status.changedNs + tick >= disk->openedNs;
}

std::optional<std::string> Snapshot::environmentVariable(StringRef name) const {
  std::optional<std::string> value = llvm::sys::Process::GetEnv(name);
  if (log)
    log->addVariable(name, value);
  return value;
}

void Snapshot::set(StringRef path, Override entry) {
  const bool exists = entry.kind != EntryKind::Absent;
  overrides[path] = std::move(entry);
  if (!hasParent(path))
    return;
  const StringRef folder = folderOf(path);
  children[folder].insert(baseName(path));
  for (StringRef above = folder; ancestors.insert(above).second;)
    above = folderOf(above);
  // An entry needs a folder to be in, even where the disk has none, or has a file of that name.
  if (exists && kindAt(folder) != EntryKind::Folder)
    set(folder, {.kind = EntryKind::Folder});
}

void Snapshot::setFile(StringRef path, std::string content) {
  setLazily(path, EntryKind::File, [owner = std::make_shared<std::string>(std::move(content))] {
    return StringRef(*owner);
  });
}

void Snapshot::setStaticFile(StringRef path, StringRef content) {
  setLazily(path, EntryKind::File, [content] { return content; });
}

void Snapshot::setLazily(StringRef path, EntryKind kind, Loader load) {
  assert((kind == EntryKind::File || kind == EntryKind::Link) && "only these have content");
  set(path, {kind, std::move(load)});
}

void Snapshot::remove(StringRef path) { set(path, {}); }

} // namespace layerlint
