#include "scan/cache/CacheFile.h"

#include "support/ByteStreams.h"
#include "support/Parallel.h"

namespace layerlint {
namespace {

// Each `transfer` function lists the fields of one type once, for both writing and reading.

/// Gives all layouts one owner. A graph shares that of every file, and one counter is much quicker
/// to raise than thousands that lie apart.
struct SummaryReader : ByteReader {
  std::shared_ptr<std::deque<FileLayout>> layouts = std::make_shared<std::deque<FileLayout>>();
};

void transferSharedLayout(ByteWriter &out, const std::shared_ptr<const FileLayout> &layout) {
  transferLayout(out, *layout);
  out.fields(layout->guard.line, layout->guard.column, layout->guard.length);
}

void transferSharedLayout(SummaryReader &in, std::shared_ptr<const FileLayout> &shared) {
  FileLayout &layout = in.layouts->emplace_back();
  transferLayout(in, layout);
  in.fields(layout.guard.line, layout.guard.column, layout.guard.length);
  shared = {in.layouts, &layout};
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

template <typename Stream, typename Units>
void transferUnits(Stream &stream, Units &units) {
  stream.list(units, [&](auto &scanned) {
    auto &[visits, outsideFiles, lookedUpNames, diagnostics, dependsOnCode, fallbackReason] =
        scanned.result;
    stream.fields(scanned.key, visits, outsideFiles, lookedUpNames, dependsOnCode, fallbackReason);
    stream.list(diagnostics, [&](auto &diagnostic) {
      stream.fields(diagnostic.kind, diagnostic.file, diagnostic.line, diagnostic.text);
    });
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
      stream.fields(entry.source, entry.folder, entry.output, entry.options, entry.error,
                    entry.node);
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
    out.field(SharedIds(state.lists[id], nullptr));

  out.list(state.originals, [&](const auto &file) { out.fields(file.first, file.second); });
  out.fields(state.entriesInUse, state.builtFilesHash, uint32_t(state.nearestBuilt.size()));
  for (const auto &[file, index] : state.nearestBuilt)
    out.fields(file, index);

  transferUnits(out, state.units);
}

bool readSummaries(SummaryReader in, SourceTree &tree) {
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

  for (uint32_t left = in.count(); left > 0; --left)
    state.lists.restore(*in.read<SharedIds>());

  for (uint32_t left = in.count(); left > 0; --left) {
    const auto file = in.read<NodeId>();
    in.field(state.originals[file]);
  }
  in.fields(state.entriesInUse, state.builtFilesHash);
  for (uint32_t left = in.count(); left > 0; --left) {
    const auto file = in.read<NodeId>();
    in.field(state.nearestBuilt[file]);
  }

  std::deque<ScannedUnit> units;
  transferUnits(in, units);
  state.reusable = ReusableResults(std::move(units));
  return !in.isBroken();
}

/// The last bytes of the file. The size lets both parts be read at once.
struct StateTrailer {
  uint64_t id;
  size_t summariesSize;
};

} // namespace

Error loadScanState(const CacheSlot &slot, uint64_t id, ScanState &state, unsigned jobs) {
  Expected<CachedBytes> cached = slot.load(jobs);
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
  const bool hasSummaries = readSummaries({ByteReader(bytes)}, state.tree);
  return hasResults.get() && hasSummaries ? Error::success() : failure("the cache was damaged");
}

Error saveScanState(const CacheSlot &slot, uint64_t id, const ScanState &state, unsigned jobs) {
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
  return slot.save(std::move(out.bytes), jobs);
}

} // namespace layerlint
