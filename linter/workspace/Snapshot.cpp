#include "workspace/Snapshot.h"

#include "support/Encoding.h"
#include "support/InputError.h"
#include "support/Limits.h"
#include "support/Paths.h"
#include "workspace/FileTable.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Allocator.h>
#include <llvm/Support/Process.h>

#include <algorithm>
#include <cassert>
#include <chrono>
#include <mutex>

namespace layerlint {

/// The disk, with the content of each file as it was first read.
class Snapshot::Disk {
public:
  explicit Disk(std::function<Entry(StringRef)> statusOf) : statusOf(std::move(statusOf)) {}

  Entry entryAt(StringRef path) {
    const Entry entry = statusOf(path);
    return entry.kind == EntryKind::Absent || listedName(path).empty()
               ? entry
               : Entry{EntryKind::Link, entry.status};
  }

  std::string linkTarget(StringRef path) {
    const StringRef listed = listedName(path);
    return listed.empty() ? sys::linkTarget(path) : listed.str();
  }

  /// For one thread.
  std::string listedPath(StringRef path) {
    if (!hasParent(path))
      return path.str();
    if (const auto known = listedPaths.find(path); known != listedPaths.end())
      return known->second;
    const std::string folder = listedPath(folderOf(path)), own = joinPath(folder, baseName(path));
    const StringRef listed = statusOf(own).kind == EntryKind::Absent ? "" : listedName(own);
    return listedPaths[path] = listed.empty() ? own : joinPath(folder, listed);
  }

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
  /// For a path that exists: the name that its folder lists for it, if that is another.
  StringRef listedName(StringRef path) {
    const StringRef name = baseName(path);
    if (!hasParent(path) || llvm::none_of(name, [](char c) {
          return llvm::isAlpha(c) || c == '~' || !llvm::isASCII(c);
        }))
      return {};
    const std::scoped_lock lock(caseMutex);
    const auto [entry, isNew] = listedNames.try_emplace(folderOf(path));
    llvm::StringMap<StringRef> &names = entry->second;
    // One look at another spelling clears a folder in which case counts, without listing it.
    if (isNew &&
        statusOf(joinPath(folderOf(path), name == name.lower() ? name.upper() : name.lower()))
                .kind != EntryKind::Absent)
      for (const FolderEntry &listed : llvm::expectedToOptional(sys::listFolder(folderOf(path)))
                                           .value_or(std::vector<FolderEntry>()))
        names.try_emplace(listed.name);
    if (names.empty())
      return {};
    if (!names.contains(name))
      names.try_emplace(name, findListedName(path, names));
    return names.lookup(name);
  }

  /// The inode finds what differs by more than ASCII case: accents in another case or Unicode form,
  /// and Windows' short names, such as PROGRA~1.
  StringRef findListedName(StringRef path, const llvm::StringMap<StringRef> &names) const {
    for (const auto &[listed, other] : names)
      if (listed.equals_insensitive(baseName(path)))
        return other.empty() ? listed : other;
    const uint64_t inode = statusOf(path).status.inode;
    for (const auto &[listed, other] : names)
      if (inode != 0 && other.empty() &&
          statusOf(joinPath(folderOf(path), listed)).status.inode == inode)
        return listed;
    return {};
  }

  struct Slot {
    std::mutex mutex;
    std::optional<StringRef> content;
  };

  const std::function<Entry(StringRef)> statusOf;
  std::mutex mutex, caseMutex;
  /// For each folder that ignores case: the names that it lists, and the other spellings seen so
  /// far, each with the listed name that it stands for.
  llvm::StringMap<llvm::StringMap<StringRef>> listedNames;
  llvm::StringMap<std::string> listedPaths;
  llvm::StringMap<Slot> files;
  llvm::BumpPtrAllocatorImpl<llvm::MallocAllocator, size_t{1} << 20> arena;
};

Snapshot::Snapshot(std::function<Entry(StringRef)> statusOf)
    : disk(std::make_shared<Disk>(std::move(statusOf))) {}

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

/// Returns the path's node, or `NoId` if nothing is recorded.
NodeId Snapshot::record(StringRef path, Aspect aspect) const {
  return recording.table
             ? recording.table->record(path, recording.reader, aspect, hasOverlayIn(path))
             : NoId;
}

Entry Snapshot::entryAt(StringRef path) const {
  record(path, Aspect::Status);
  const Override *entry = overrideOf(path);
  if (!entry)
    return isOnDisk(path) ? disk->entryAt(path) : Entry();
  const auto content = entry->load ? llvm::expectedToOptional(entry->load()) : std::nullopt;
  return {entry->kind, {.size = content.value_or("").size()}};
}

EntryKind Snapshot::kindAt(StringRef path) const {
  record(path, Aspect::Kind);
  if (const Override *entry = overrideOf(path))
    return entry->kind;
  return isOnDisk(path) ? disk->entryAt(path).kind : EntryKind::Absent;
}

EntryKind Snapshot::kindOf(StringRef path) const {
  const EntryKind kind = kindAt(realPath(path));
  return kind == EntryKind::Link ? EntryKind::Absent : kind;
}

std::string Snapshot::linkTarget(StringRef path) const {
  const NodeId node = record(path, Aspect::Content);
  std::string target;
  if (const Override *entry = overrideOf(path); !entry)
    target = disk->linkTarget(path);
  else if (entry->kind == EntryKind::Link)
    target = llvm::expectedToOptional(entry->load()).value_or("");
  if (node != NoId)
    recording.table->recordContent(node, hashOfContent(target));
  return target;
}

std::string Snapshot::realPath(StringRef path, llvm::function_ref<void(StringRef)> onStep) const {
  constexpr unsigned MostLinks = 40; // As many as Linux follows.
  std::string real = sys::RootFolder.str(), pending = internalPath(path);
  unsigned links = 0;
  for (StringRef rest = pending; !rest.empty();) {
    StringRef segment = rest.data() == pending.data() ? driveOf(rest) : "";
    if (segment.empty())
      std::tie(segment, rest) = rest.split('/');
    else
      rest = rest.drop_front(segment.size());
    if (segment.empty() || segment == ".")
      continue;
    std::string next = segment == ".." ? folderOf(real).str() : joinPath(real, segment);
    if (onStep)
      onStep(next);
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

std::string Snapshot::listedPath(StringRef path) const { return disk->listedPath(path); }

Expected<std::vector<FolderEntry>> Snapshot::list(StringRef folder) const {
  const NodeId node = record(folder, Aspect::Content);
  Expected<std::vector<FolderEntry>> entries = listEntries(folder);
  if (node != NoId)
    recording.table->recordContent(node, entries ? hashOfListing(*entries) : UnreadableHash,
                                   recording.reader);
  return entries;
}

Expected<std::vector<FolderEntry>> Snapshot::listEntries(StringRef folder) const {
  std::vector<FolderEntry> entries;
  const Override *own = overrideOf(folder);
  if (own ? own->kind != EntryKind::Folder : !isOnDisk(folder))
    return errorAt({folder.str()}, "cannot be read: No such folder");
  if (!own)
    if (Error error = sys::listFolder(folder).moveInto(entries))
      return error;

  if (const auto names = children.find(folder); names != children.end()) {
    std::erase_if(entries,
                  [&](const FolderEntry &entry) { return names->second.contains(entry.name); });
    for (const StringRef name : names->second.keys())
      if (const EntryKind kind = overrideOf(joinPath(folder, name))->kind;
          kind != EntryKind::Absent)
        entries.push_back({name.str(), kind});
  }
  std::ranges::sort(entries, {}, &FolderEntry::name);
  return entries;
}

Expected<StringRef> Snapshot::read(StringRef path, size_t limit) const {
  const NodeId node = record(path, Aspect::Content);
  Expected<StringRef> content = readOnce(path, limit);
  if (node != NoId)
    recording.table->recordContent(node, content ? hashOfContent(*content) : UnreadableHash);
  return content;
}

Expected<StringRef> Snapshot::readOnce(StringRef path, size_t limit) const {
  const Override *entry = overrideOf(path);
  if (entry ? entry->kind != EntryKind::File : !isOnDisk(path))
    return errorAt({path.str()}, "cannot be read: No such file or directory");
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
  Expected<StringRef> content =
      isFromDisk ? sys::readFile(path, limit, resize, offset, length) : readOnce(path, limit);
  if (!content)
    return content.takeError();
  if (isFromDisk)
    bytes.resize(content->size());
  else
    bytes = content->substr(offset, length);
  return Error::success();
}

Error Snapshot::readInto(StringRef path, size_t limit, std::string &bytes) const {
  const NodeId node = record(path, Aspect::Content);
  Error error = copy(path, limit, 0, SIZE_MAX, bytes);
  if (node != NoId)
    recording.table->recordContent(node, error ? UnreadableHash : hashOfContent(bytes));
  return error;
}

Error Snapshot::readPart(StringRef path, uint64_t offset, size_t length, std::string &bytes) const {
  record(path, Aspect::Status);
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
  if (recording.table)
    recording.table->record({Query::Kind::Variable, {name.str()}}, recording.reader,
                            hashOfAnswer(value));
  return value;
}

// The answer is recorded, and not PATH, because git adds to PATH for a hook.
std::optional<std::string> Snapshot::findProgram(StringRef name) const {
  std::optional<std::string> found = sys::findProgram(name);
  if (recording.table)
    recording.table->record({Query::Kind::Program, {name.str()}}, recording.reader,
                            hashOfAnswer(found));
  return found;
}

std::optional<StringRef> Snapshot::readFromWorkTree(StringRef path) const {
  Snapshot workTree;
  workTree.disk = disk;
  const std::optional<StringRef> text =
      llvm::expectedToStdOptional(workTree.read(workTree.realPath(path), limits::SourceBytes));
  if (recording.table)
    recording.table->record({Query::Kind::WorkTreeFile, {path.str()}}, recording.reader,
                            hashOfAnswer(text));
  return text;
}

void Snapshot::set(StringRef path, Override entry) {
  const bool exists = entry.kind != EntryKind::Absent;
  overrides[path] = std::move(entry);
  if (!hasParent(path))
    return;
  const StringRef folder = folderOf(path);
  children[folder].insert(baseName(path));
  for (StringRef above = folder; ancestors.insert(above).second;)
    above = hasParent(above) ? folderOf(above) : sys::RootFolder;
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
