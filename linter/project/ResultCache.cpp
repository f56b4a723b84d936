#include "project/ResultCache.h"

#include "support/ByteStreams.h"
#include "support/Parallel.h"
#include "support/Paths.h"
#include "workspace/InputLog.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Process.h>

#include <algorithm>
#include <atomic>
#include <future>

namespace layerlint {
namespace {

/// A path as the cache stores it.
struct StoredPath {
  StringRef path;
  Entry entry;
  /// If false, only the kind of the entry has to stay the same.
  bool comparesStatus = false;

  bool isUnchanged() const {
    const Entry now = sys::entryAt(path);
    return now.kind == entry.kind && (!comparesStatus || now.status == entry.status);
  }
};

/// The paths to look at again, or nothing if their statuses cannot prove that they are unchanged.
///
/// Most absent paths are left out: a folder whose status is the same has the same names in it. That
/// is not used for the folders above the root, such as a home folder, since they change often.
std::optional<std::vector<StoredPath>> pathsToStore(const InputLog &log, const Snapshot &disk,
                                                    StringRef root) {
  std::vector<StoredPath> stored;
  llvm::StringSet<> foldersOfAbsentPaths;
  for (const auto &[path, input] : log.paths) {
    if (input.entry.kind != EntryKind::Absent)
      continue;
    const StringRef folder = folderOf(path);
    const auto above = log.paths.find(folder);
    const Entry *entry = above == log.paths.end() ? nullptr : &above->second.entry;
    if (entry && entry->kind == EntryKind::Folder && !disk.isRacy(entry->status) &&
        !pathBelow(folder, folderOf(root)))
      foldersOfAbsentPaths.insert(folder);
    else if (!entry || entry->kind != EntryKind::Absent)
      stored.push_back({path, input.entry});
  }
  for (const auto &[path, input] : log.paths) {
    if (input.entry.kind == EntryKind::Absent)
      continue;
    const bool comparesStatus = input.entry.kind != EntryKind::Folder || input.isListed ||
                                foldersOfAbsentPaths.contains(path);
    if (comparesStatus && disk.isRacy(input.entry.status))
      return std::nullopt;
    stored.push_back({path, input.entry, comparesStatus});
  }
  // The kernel looks up the paths of one folder faster if they come one after the other.
  std::ranges::sort(stored, {}, &StoredPath::path);
  return stored;
}

// Each of these describes a layout once, for both the writer and the reader.

template <typename Stream, typename Commands>
void transferGitCommands(Stream &stream, Commands &commands) {
  stream.list(commands, [&](auto &command) {
    stream.fields(command.top, command.input, command.answerHash);
    stream.list(command.arguments, [&](auto &word) { stream.field(word); });
  });
}

template <typename Stream, typename Paths>
void transferPaths(Stream &stream, Paths &paths) {
  stream.list(paths, [&](auto &stored) {
    stream.fields(stored.path, stored.entry, stored.comparesStatus);
  });
}

bool areVariablesUnchanged(ByteReader &in) {
  for (uint32_t left = in.count(); left > 0; --left) {
    const std::optional<std::string> now = llvm::sys::Process::GetEnv(in.read<StringRef>());
    if (in.read<bool>() != now.has_value() || in.read<StringRef>() != now.value_or(""))
      return false;
  }
  return true;
}

bool arePathsUnchanged(ArrayRef<StoredPath> paths, unsigned jobs) {
  std::atomic<bool> isChanged = false;
  parallelFor(jobs, paths.size(), [&](unsigned /*worker*/, size_t index) {
    if (!isChanged.load(std::memory_order_relaxed) && !paths[index].isUnchanged())
      isChanged = true;
  });
  return !isChanged;
}

} // namespace

ResultCache::ResultCache(const ProjectOptions &options, std::string request)
    : slot(options.scan.cacheFolder, "result",
           options.root + "\n" + options.config + "\n" + llvm::join(options.builds, "\n")),
      root(options.root), request(std::move(request)), jobs(options.scan.jobs),
      log(std::make_shared<InputLog>()), disk(log) {}

std::optional<std::string> ResultCache::lookUp() const {
  const std::optional<CachedBytes> cached = llvm::expectedToOptional(slot.load());
  if (!cached)
    return std::nullopt;
  ByteReader in(cached->bytes);
  if (in.read<StringRef>() != request || !areVariablesUnchanged(in))
    return std::nullopt;

  std::vector<GitInput> gitCommands;
  transferGitCommands(in, gitCommands);
  // A search of git's history can be slow, so it is repeated only if no file has changed.
  const bool readsHistory = llvm::any_of(gitCommands, [](const GitInput &command) {
    return !command.arguments.empty() && command.arguments.front() == "log";
  });
  auto isGitUnchanged = std::async(readsHistory ? std::launch::deferred : std::launch::async,
                                   [&] { return llvm::all_of(gitCommands, Git::answersAsBefore); });
  std::vector<StoredPath> paths;
  transferPaths(in, paths);
  const auto result = in.read<StringRef>();
  if (in.isBroken() || !arePathsUnchanged(paths, jobs) || !isGitUnchanged.get())
    return std::nullopt;
  return result.str();
}

void ResultCache::store(StringRef result, ArrayRef<std::string> absentPaths) const {
  for (const std::string &path : absentPaths)
    log->addPath(path, {});
  const std::optional<std::vector<StoredPath>> paths = pathsToStore(*log, disk, root);
  if (!paths)
    return;

  ByteWriter out;
  out.fields(request, uint32_t(log->variables.size()));
  for (const auto &[name, value] : log->variables)
    out.fields(name, value.has_value(), value.value_or(""));
  transferGitCommands(out, log->gitCommands);
  transferPaths(out, *paths);
  out.field(result);
  // A cache that cannot be written costs only time.
  llvm::consumeError(slot.save(std::move(out.bytes)));
}

} // namespace layerlint
