#include "scan/cache/CacheFile.h"

#include "graph/StoredGraph.h"
#include "support/Parallel.h"

namespace layerlint {
namespace {

// Each `transfer` function lists the fields of one type once, for both writing and reading.

template <typename Stream, typename Summary>
void transferSummary(Stream &stream, Summary &summary) {
  stream.fields(summary.inProject, summary.contentHash, summary.directiveHash, summary.readError,
                summary.outline.holdsOnlyIncludes);
  stream.list(summary.outline.includes, [&](auto &line) {
    stream.fields(line.line, line.column, line.length, line.isNext, line.isImport, line.isComputed,
                  line.isDead);
    stream.fields(line.header, line.condition);
  });
  stream.list(summary.outline.modules, [&](auto &name) { stream.field(name); });
  transferAnnotations(stream, summary.outline.annotations);
  summary.outline.layout.transfer(stream);
}

template <typename Stream, typename Result>
void transferUnitResult(Stream &stream, Result &result) {
  auto &[visits, outsideFiles, lookedUpNames, diagnostics, dependsOnCode, fallbackReason] = result;
  stream.fields(visits, outsideFiles, lookedUpNames, dependsOnCode, fallbackReason);
  stream.list(diagnostics, [&](auto &diagnostic) {
    stream.fields(diagnostic.kind, diagnostic.file, diagnostic.line, diagnostic.text);
  });
}

template <typename Stream, typename Units>
void transferUnits(Stream &stream, Units &units) {
  stream.list(units, [&](auto &scanned) {
    stream.fields(scanned.unit.source, scanned.unit.kind, scanned.key);
    transferUnitResult(stream, scanned.result);
  });
}

template <typename Stream, typename Stored>
void transferJournal(Stream &stream, Stored &journal) {
  stream.map(journal.results, [&](auto &result) { transferUnitResult(stream, result); });
  stream.map(journal.editedFiles, [&](auto &summary) { transferSummary(stream, summary); });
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
  stream.list(commands.options, [&](auto &options) { transferOptions(stream, options); });
  stream.list(commands.databases, [&](auto &database) {
    stream.field(database.path);
    stream.list(database.entries, [&](auto &entry) {
      stream.fields(entry.source, entry.folder, entry.output, entry.options, entry.error,
                    entry.node);
    });
  });
}

template <typename Stream, typename State>
void transferPlanAndTotals(Stream &stream, State &state) {
  stream.fields(state.commands.settings, state.entriesInUse, state.builtFilesHash);
  for (auto *files : {&state.originals, &state.nearestBuilt})
    stream.map(*files, [&](auto &value) { stream.field(value); });
  for (auto &counts : state.useCounts)
    stream.array(counts);
  for (auto *users : {&state.enteredBy, &state.visitedBy, &state.usedBy})
    stream.array(*users);
}

template <typename Stream, typename Last>
void transferAllButGraph(Stream &stream, Last &last) {
  auto &[key, listed, coverage, unitOptions, record, assembled, loading] = last;
  auto &[fileIds, implicitEdges, pinnedFiles, forcedHeaders, allowedMissing, guessingUnits,
         filesReadByGuess, hasGuesses, missesStandardHeader] = record;
  stream.fields(key, hasGuesses, missesStandardHeader);
  for (auto *ids : {&listed, &fileIds, &pinnedFiles, &forcedHeaders, &allowedMissing,
                    &guessingUnits, &filesReadByGuess})
    stream.array(*ids);
  transferCoverage(stream, coverage);
  stream.list(unitOptions, [&](auto &options) { transferOptions(stream, options); });
  stream.map(implicitEdges,
             [&](auto &edges) { stream.list(edges, [&](auto &id) { stream.field(id); }); });
}

/// Returns where each starts in the file, or 0.
std::vector<size_t> writeSummaries(ByteWriter &out, const SourceTree &tree) {
  std::vector<size_t> offsets(tree.size());
  for (NodeId id = SourceTree::Root; id < tree.size(); ++id) {
    if (const FileSummary *summary = tree.knownSummary(id)) {
      offsets[id] = out.bytes.size();
      transferSummary(out, *summary);
    }
  }
  return offsets;
}

void writeSharedTables(ByteWriter &out, const ScanState &state, ResolvedIncludeId firstInclude,
                       ListId firstList) {
  out.field(state.resolvedIncludes.size() - firstInclude);
  for (const ResolvedIncludeId id : llvm::seq(firstInclude, state.resolvedIncludes.size()))
    out.field(state.resolvedIncludes[id]);
  out.field(state.lists.size() - firstList);
  for (const ListId id : llvm::seq(firstList, state.lists.size()))
    out.field(SharedIds(state.lists[id], nullptr));
}

void readSharedTables(ByteReader &in, ScanState &state) {
  for (uint32_t left = in.count(); left > 0; --left)
    state.resolvedIncludes.restore(in.read<ResolvedInclude>());
  for (uint32_t left = in.count(); left > 0; --left)
    state.lists.restore(*in.read<SharedIds>());
}

void writeResults(ByteWriter &out, const ScanState &state) {
  transferPlanAndTotals(out, state);
  writeSharedTables(out, state, 0, IdListTable::EmptyList + 1);
  transferUnits(out, state.units);
}

std::deque<ScannedUnit> readResults(ByteReader in, ScanState &state) {
  transferPlanAndTotals(in, state);
  readSharedTables(in, state);
  std::deque<ScannedUnit> units;
  transferUnits(in, units);
  return units;
}

void writeLastGraph(ByteWriter &out, ScanState &state) {
  LastGraph &last = *state.lastGraph;
  transferAllButGraph(out, last);
  for (const ScannedUnit &scanned : state.units)
    if (const ScanUnit &unit = scanned.unit; unit.kind != UnitKind::ResolvedOnly)
      out.fields(unit.path, uint32_t(unit.compileOptions - last.unitOptions.data()));
}

void readLastGraph(ByteReader in, LastGraph &last, std::deque<ScannedUnit> &units) {
  transferAllButGraph(in, last);
  for (ScannedUnit &scanned : units) {
    if (ScanUnit &unit = scanned.unit; unit.kind != UnitKind::ResolvedOnly) {
      in.field(unit.path);
      unit.compileOptions = &last.unitOptions[in.read<uint32_t>()];
    }
  }
}

} // namespace

Error loadScanState(const CacheSlot &slot, uint64_t id, ScanState &state, bool needsGraph,
                    unsigned jobs) {
  Expected<CachedBytes> cached = slot.load(jobs);
  if (!cached)
    return cached.takeError();
  const StringRef bytes = cached->bytes;
  state.cacheFile = std::move(cached->file);
  ByteReader in(bytes, state.cacheFile);
  if (in.read<uint64_t>() != id)
    return failure("another run wrote a part of the cache");
  in.section(); // The summaries, which are found by their offsets.
  std::vector<size_t> offsets;
  in.array(offsets);
  const ByteReader commands = in.section(), results = in.section();
  ByteReader last = in.section();
  if (in.isBroken())
    return failure("the cache was damaged");

  state.tree.restoreFrom([bytes, offsets = std::move(offsets)](NodeId file) {
    std::unique_ptr<FileSummary> summary;
    if (file < offsets.size() && offsets[file] != 0) {
      ByteReader stored(bytes.substr(offsets[file]));
      transferSummary(stored, *(summary = std::make_unique<FileSummary>()));
    }
    return summary;
  });
  state.restoreCommands = [&state, stored = commands]() mutable {
    transferCommands(stored, state.commands);
  };
  if (needsGraph && last.read<bool>())
    state.lastGraph.emplace().loading = readGraph(last.section(), state.cacheFile, jobs);
  std::deque<ScannedUnit> units = readResults(results, state);
  if (state.lastGraph)
    readLastGraph(last, *state.lastGraph, units);
  state.reusable = ReusableResults(std::move(units));
  return Error::success();
}

void loadJournal(ScanState &state, const std::shared_ptr<const std::string> &bytes) {
  state.journal = {.storedIncludes = state.resolvedIncludes.size(),
                   .storedLists = state.lists.size(),
                   .bytes = bytes};
  if (bytes == nullptr)
    return;
  ByteReader in(*bytes, bytes);
  readSharedTables(in, state);
  transferJournal(in, state.journal);
}

std::string encodeJournal(const ScanState &state) {
  ByteWriter out;
  writeSharedTables(out, state, state.journal.storedIncludes, state.journal.storedLists);
  transferJournal(out, state.journal);
  return std::move(out.bytes);
}

void restoreWholeState(ScanState &state, unsigned jobs) {
  if (!state.restoreCommands)
    return;
  auto restoring = runConcurrently(jobs, std::exchange(state.restoreCommands, nullptr));
  state.tree.restoreAll(jobs);
  restoring.get();
}

Error saveScanState(const CacheSlot &slot, uint64_t id, ScanState &state, unsigned jobs) {
  restoreWholeState(state, jobs);
  ByteWriter out;
  size_t ids = 0;
  for (const ScannedUnit &scanned : state.units)
    ids += scanned.result.visits->size() + 16;
  // Generous, since growing the buffer would copy it, while unused pages cost nothing.
  out.bytes.reserve(ids * sizeof(uint32_t) + size_t{state.tree.size()} * 1024 +
                    size_t{state.resolvedIncludes.size()} * 256);
  out.field(id);
  std::vector<size_t> offsets;
  out.section([&] { offsets = writeSummaries(out, state.tree); });
  out.array(offsets);
  out.section([&] { transferCommands(out, state.commands); });
  out.section([&] { writeResults(out, state); });
  out.section([&] {
    out.field(state.lastGraph.has_value());
    if (!state.lastGraph)
      return;
    out.section([&] { writeGraph(out, state.lastGraph->graph()); });
    writeLastGraph(out, state);
  });
  return slot.save(std::move(out.bytes), jobs);
}

} // namespace layerlint
