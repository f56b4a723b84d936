#include "scan/cache/CacheFile.h"

#include "support/ByteStreams.h"
#include "support/Parallel.h"

namespace layerlint {
namespace {

// Each `transfer` function lists the fields of one type once, for both writing and reading.

void transferSharedLayout(ByteWriter &out, const std::shared_ptr<const FileLayout> &layout) {
  transferLayout(out, *layout);
  out.fields(layout->guard.line, layout->guard.column, layout->guard.length);
}

void transferSharedLayout(ByteReader &in, std::shared_ptr<const FileLayout> &shared) {
  const auto layout = std::make_shared<FileLayout>();
  transferLayout(in, *layout);
  in.fields(layout->guard.line, layout->guard.column, layout->guard.length);
  shared = layout;
}

template <typename Stream, typename Summary>
void transferSummary(Stream &stream, Summary &summary) {
  stream.fields(summary.inProject, summary.contentHash, summary.directiveHash, summary.readError,
                summary.outline.holdsOnlyIncludes);
  stream.list(summary.outline.includes, [&](auto &line) {
    stream.fields(line.line, line.column, line.length, line.isNext, line.isImport, line.isComputed,
                  line.isDead, line.header, line.condition);
  });
  stream.list(summary.outline.modules, [&](auto &name) { stream.field(name); });
  stream.list(summary.outline.annotations, [&](auto &note) {
    stream.fields(note.line, note.column, note.includeLine, note.text);
  });
  if (summary.readError.empty())
    transferSharedLayout(stream, summary.outline.layout);
}

template <typename Stream, typename Result>
void transferResult(Stream &stream, Result &result) {
  stream.fields(result.visits, result.outsideFiles, result.lookedUpNames, result.dependsOnCode,
                result.fallbackReason);
  stream.list(result.diagnostics, [&](auto &diagnostic) {
    stream.fields(diagnostic.kind, diagnostic.file, diagnostic.line, diagnostic.text);
  });
}

// The structured bindings stop compiling when a field is added that the cache would lose.
template <typename Stream, typename Options>
void transferOptions(Stream &stream, Options &options) {
  auto &[driver, includeFolders, predefines, forcingOption, driverHash, searchHash, hash] = options;
  auto &[compiler, isMsvcStyle, language, standard, flags, linkedName, unknownOptions] = driver;
  stream.fields(predefines, forcingOption, driverHash, searchHash, hash, compiler, isMsvcStyle,
                language, standard, linkedName);
  for (auto *texts : {&flags, &unknownOptions})
    stream.list(*texts, [&](auto &flag) { stream.field(flag); });
  stream.list(includeFolders, [&](auto &folder) {
    auto &[group, path] = folder;
    stream.fields(group, path);
  });
}

template <typename Stream, typename Commands>
void transferCommands(Stream &stream, Commands &commands) {
  stream.field(commands.settings);
  stream.list(commands.options, [&](auto &options) { transferOptions(stream, options); });
  stream.list(commands.databases, [&](auto &database) {
    stream.field(database.path);
    stream.list(database.entries, [&](auto &entry) {
      stream.fields(entry.source, entry.folder, entry.output, entry.options, entry.error);
    });
  });
}

void writeSummaries(ByteWriter &out, const SourceTree &tree) {
  out.field(tree.size());
  for (NodeId id = SourceTree::Root; id < tree.size(); ++id) {
    const FileSummary *summary = tree.knownSummary(id);
    out.field(summary != nullptr);
    if (summary != nullptr)
      transferSummary(out, *summary);
  }
}

void writeResults(ByteWriter &out, const ScanState &state) {
  transferCommands(out, state.commands);
  out.field(state.resolvedIncludes.size());
  for (ResolvedIncludeId id = 0; id < state.resolvedIncludes.size(); ++id)
    out.field(state.resolvedIncludes[id]);

  out.field(state.lists.size() - 1);
  for (ListId id = IdListTable::EmptyList + 1; id < state.lists.size(); ++id)
    out.list(state.lists[id], [&](uint32_t item) { out.field(item); });

  out.list(state.originals, [&](const auto &file) { out.fields(file.first, file.second); });
  out.fields(state.builtFilesHash, uint32_t(state.nearestBuilt.size()));
  for (const auto &[file, index] : state.nearestBuilt)
    out.fields(file, index);

  out.field(uint32_t(state.units.size()));
  for (const ScannedUnit &scanned : state.units) {
    out.field(scanned.key);
    transferResult(out, scanned.result);
  }
}

bool readSummaries(ByteReader in, SourceTree &tree) {
  const uint32_t count = in.count();
  for (NodeId id = SourceTree::Root; id < count; ++id)
    if (in.read<bool>())
      transferSummary(in, *(tree.summarySlot(id) = std::make_unique<FileSummary>()));
  return !in.isBroken();
}

bool readResults(ByteReader in, ScanState &state) {
  transferCommands(in, state.commands);
  for (uint32_t left = in.count(); left > 0; --left)
    state.resolvedIncludes.restore(in.read<ResolvedInclude>());

  std::vector<uint32_t> list;
  for (uint32_t left = in.count(); left > 0; --left) {
    in.list(list, [&](uint32_t &item) { in.field(item); });
    if (list.empty())
      return false;
    state.lists.restore(list);
  }

  for (uint32_t left = in.count(); left > 0; --left) {
    const auto file = in.read<NodeId>();
    in.field(state.originals[file]);
  }
  in.field(state.builtFilesHash);
  for (uint32_t left = in.count(); left > 0; --left) {
    const auto file = in.read<NodeId>();
    in.field(state.nearestBuilt[file]);
  }

  const uint32_t unitCount = in.count();
  state.reusable.reserve(unitCount);
  for (uint32_t left = unitCount; left > 0; --left) {
    const auto key = in.read<uint64_t>();
    transferResult(in, state.reusable[key]);
  }
  return !in.isBroken();
}

/// The last bytes of the file. The size lets both parts be read at once.
struct StateTrailer {
  uint64_t id;
  size_t summariesSize;
};

} // namespace

Error loadScanState(const CacheSlot &slot, uint64_t id, ScanState &state, unsigned jobs) {
  Expected<CachedBytes> cached = slot.load();
  if (!cached)
    return cached.takeError();
  const StringRef bytes = cached->bytes;
  const auto trailer = ByteReader(bytes.take_back(sizeof(StateTrailer))).read<StateTrailer>();
  if (trailer.id != id)
    return failure("another run wrote a part of the cache");
  state.cacheFile = std::move(cached->file);
  std::future<bool> hasResults = runConcurrently(jobs, [&] {
    return readResults(ByteReader(bytes.substr(trailer.summariesSize), state.cacheFile), state);
  });
  const bool hasSummaries = readSummaries(ByteReader(bytes), state.tree);
  return hasResults.get() && hasSummaries ? Error::success() : failure("the cache was damaged");
}

Error saveScanState(const CacheSlot &slot, uint64_t id, const ScanState &state) {
  ByteWriter out;
  size_t ids = 0;
  for (const ScannedUnit &scanned : state.units)
    ids += scanned.result.visits->size() + 16;
  // Generous, since growing the buffer would copy it, while unused pages cost nothing.
  out.bytes.reserve(ids * sizeof(uint32_t) + size_t{state.tree.size()} * 512 +
                    size_t{state.resolvedIncludes.size()} * 128);
  writeSummaries(out, state.tree);
  const StateTrailer trailer{id, out.bytes.size()};
  writeResults(out, state);
  out.field(trailer);
  return slot.save(std::move(out.bytes));
}

} // namespace layerlint
