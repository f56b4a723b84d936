#include "scan/cache/DatabaseCache.h"

#include "support/ByteStreams.h"
#include "support/Paths.h"
#include "workspace/CacheSlot.h"
#include "workspace/InputLog.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Program.h>

namespace layerlint {
namespace {

/// The parsed databases, with all that the parser looked at to make them.
struct DatabaseRecord {
  std::string settings;
  std::vector<std::pair<std::string, PathInput>> paths;
  ParsedDatabases parsed;
};

// The structured bindings stop compiling when a field is added that the cache would lose.
template <typename Stream, typename Options>
void transferOptions(Stream &stream, Options &options) {
  auto &[driver, includeFolders, predefines, driverHash, searchHash, hash] = options;
  auto &[compiler, isMsvcStyle, language, standard, flags, linkedName] = driver;
  stream.fields(predefines, driverHash, searchHash, hash, compiler, isMsvcStyle, language, standard,
                linkedName);
  stream.list(flags, [&](auto &flag) { stream.field(flag); });
  stream.list(includeFolders, [&](auto &folder) {
    auto &[group, path] = folder;
    stream.fields(group, path);
  });
}

template <typename Stream, typename Record>
void transferRecord(Stream &stream, Record &record) {
  stream.field(record.settings);
  stream.list(record.paths, [&](auto &path) {
    stream.fields(path.first, path.second.entry.kind, path.second.entry.status,
                  path.second.isListed);
  });
  stream.list(record.parsed.filesRead, [&](auto &path) { stream.field(path); });
  stream.list(record.parsed.options, [&](auto &options) { transferOptions(stream, options); });
  stream.list(record.parsed.databases, [&](auto &database) {
    stream.field(database.path);
    stream.list(database.entries, [&](auto &entry) {
      stream.fields(entry.source, entry.folder, entry.output, entry.options, entry.error);
    });
  });
}

/// Of a folder that was only passed through, and of an absent path, only the kind matters.
bool dependsOnStatus(const PathInput &input) {
  return input.isListed || input.entry.kind == EntryKind::File ||
         input.entry.kind == EntryKind::Link;
}

/// Whether the snapshot has what the parser saw at each path.
bool matchesSnapshot(const DatabaseRecord &record, const Snapshot &snapshot) {
  return llvm::all_of(record.paths, [&](const auto &item) {
    const auto &[path, input] = item;
    const Entry entry = snapshot.entryAt(path);
    if (input.isListed && snapshot.inputLog())
      snapshot.inputLog()->addPath(path, input);
    return dependsOnStatus(input) ? entry == input.entry : entry.kind == input.entry.kind;
  });
}

/// Parses the databases as they are on the disk, since a snapshot logs nothing of its overlay.
Expected<DatabaseRecord> parseFromDisk(StringRef root, ArrayRef<std::string> paths,
                                       const FlagEdits &edits, StringRef searchPath) {
  const auto log = std::make_shared<InputLog>();
  const Workspace disk(root.str(), Snapshot(log));
  log->paths.clear(); // The workspace has looked for git, which the parser does not use.
  // LLVM looks for compilers in these folders without going through the snapshot.
  for (const StringRef folder : llvm::split(searchPath, llvm::sys::EnvPathSeparator)) {
    if (!isAbsolute(folder))
      continue;
    const std::string real = disk.snapshot().realPath(folder);
    log->addPath(real, {disk.snapshot().entryAt(real), /*isListed=*/true});
  }

  DatabaseRecord record;
  if (Error error = parseDatabases(disk, paths, edits).moveInto(record.parsed))
    return error;
  for (const auto &path : log->paths)
    record.paths.emplace_back(path.getKey(), path.second);
  return record;
}

} // namespace

Expected<ParsedDatabases> parseDatabasesCached(const Workspace &workspace,
                                               ArrayRef<std::string> paths, const FlagEdits &edits,
                                               const ScanOptions &options) {
  if (options.cacheFolder.empty() || paths.empty())
    return parseDatabases(workspace, paths, edits);
  const Snapshot &snapshot = workspace.snapshot();
  const std::string searchPath = snapshot.environmentVariable("PATH").value_or("");
  // git adds to PATH for a hook, so hooks and the shell would otherwise evict each other's file.
  const CacheSlot slot(options.cacheFolder, "commands",
                       workspace.root() + "\n" + searchPath + "\n" + llvm::join(paths, "\n"));
  ByteWriter settings;
  for (const Strings *flags : {&options.extraFlags, &options.removeFlags})
    settings.list(*flags, [&](const std::string &flag) { settings.field(flag); });

  if (const std::optional<CachedBytes> cached = llvm::expectedToStdOptional(slot.load())) {
    DatabaseRecord record;
    ByteReader in(cached->bytes);
    transferRecord(in, record);
    if (!in.isBroken() && record.settings == settings.bytes && matchesSnapshot(record, snapshot))
      return std::move(record.parsed);
  }

  std::optional<DatabaseRecord> record =
      llvm::expectedToStdOptional(parseFromDisk(workspace.root(), paths, edits, searchPath));
  if (!record || !matchesSnapshot(*record, snapshot))
    return parseDatabases(workspace, paths, edits);
  const bool isRacy = llvm::any_of(record->paths, [&](const auto &path) {
    return path.second.entry.kind != EntryKind::Absent && dependsOnStatus(path.second) &&
           snapshot.isRacy(path.second.entry.status);
  });
  if (!isRacy && !options.isCacheReadOnly) {
    record->settings = settings.bytes;
    ByteWriter out;
    transferRecord(out, std::as_const(*record));
    // The scan reports a cache that cannot be written when it saves its own results.
    llvm::consumeError(slot.save(std::move(out.bytes)));
  }
  return std::move(record->parsed);
}

} // namespace layerlint
