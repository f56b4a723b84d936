#include "scan/schedule/UnitRunner.h"

#include "scan/fast/FastEngine.h"
#include "scan/reference/ReferenceEngine.h"
#include "support/Parallel.h"

#include <llvm/Support/xxhash.h>

namespace layerlint {
namespace {

/// A few units spend most of their time on setting up and on system headers, which the engines'
/// cache saves the next scan. After more units or scans, it mostly holds what is not needed again.
constexpr size_t FewUnits = 200, SmallShare = 8, FewScans = 32;

uint64_t keyOf(const ScanUnit &unit) {
  const std::array<uint64_t, 4> identity{unit.compileOptions->hash, unit.source,
                                         uint64_t(unit.kind), llvm::xxh3_64bits(unit.path)};
  const StringRef bytes(reinterpret_cast<const char *>(identity.data()), sizeof identity);
  return llvm::xxh3_64bits(bytes) >> 1; // DenseMap reserves the two highest keys.
}

} // namespace

struct EngineCache {
  explicit EngineCache(SourceTree &tree) : toolchains(tree), directiveCache(tree) {}

  Toolchains toolchains;
  DirectiveCache directiveCache;
};

/// The engines and the header finder of one thread.
class UnitRunner::Worker {
public:
  Worker(ScanState &state, EngineCache &shared, EngineKind engine)
      : toolchains(shared.toolchains), finder(state.tree), recorder(state, finder),
        fast(engine == EngineKind::Fast ? makeFastEngine(shared.directiveCache, finder) : nullptr),
        reference(makeReferenceEngine(state.tree)) {}

  UnitResult scan(const ScanUnit &unit) {
    const Toolchain &toolchain = toolchains.get(*unit.compileOptions);
    if (!toolchain.invocation)
      return {
          .diagnostics = {{.kind = UnitDiagnostic::Kind::Failure, .text = toolchain.notes.back()}}};
    finder.use(toolchain, *unit.compileOptions);

    recorder.start(unit);
    std::optional<std::string> fallbackReason;
    if (unit.kind == UnitKind::ResolvedOnly)
      recorder.enter(unit.source);
    else if (fast)
      fallbackReason = fast->run(unit, toolchain, recorder);
    const bool needsReference = unit.kind != UnitKind::ResolvedOnly && (!fast || fallbackReason);
    if (needsReference) {
      recorder.start(unit);
      reference->run(unit, toolchain, recorder);
    }
    if (unit.kind == UnitKind::Command) {
      for (const std::string &note : toolchain.notes)
        recorder.report({.kind = UnitDiagnostic::Kind::ToolchainNote, .text = note});
      for (const std::string &option : unit.compileOptions->driver.unknownOptions)
        recorder.report({.kind = UnitDiagnostic::Kind::UnknownOption, .text = option});
    }

    UnitResult result = recorder.finish();
    result.dependsOnCode = needsReference;
    result.fallbackReason = fallbackReason.value_or("");
    return result;
  }

private:
  Toolchains &toolchains;
  HeaderFinder finder;
  UnitRecorder recorder;
  std::unique_ptr<Engine> fast, reference;
};

UnitRunner::UnitRunner(ScanState &state, const ScanOptions &options)
    : state(state), options(options), workers(options.jobs) {
  if (++state.scansSinceRelease > FewScans) {
    state.scansSinceRelease = 0;
    state.engineCache.reset();
    sys::releaseFreeMemory();
  }
  if (state.engineCache)
    state.engineCache->directiveCache.dropOutdatedPrograms();
}

UnitRunner::~UnitRunner() { releaseWorkers(); }

void UnitRunner::releaseWorkers() {
  workers.clear();
  if (preprocessed > std::max(FewUnits, state.units.size() / SmallShare)) {
    state.engineCache.reset();
    state.scansSinceRelease = FewScans;
  }
}

void UnitRunner::run(ArrayRef<ScanUnit> units, StringRef what) {
  std::vector<ScannedUnit *> unknown;
  for (const ScanUnit &unit : units) {
    ScannedUnit &scanned = state.units.emplace_back(ScannedUnit{unit, keyOf(unit)});
    if (const UnitResult *known = state.reusable.find(scanned.key))
      scanned.result = *known;
    else
      unknown.push_back(&scanned);
  }
  preprocess(unknown, what);
  state.addToTotals(state.units.size() - units.size(), options.jobs);
}

void UnitRunner::preprocess(ArrayRef<ScannedUnit *> units, StringRef what) {
  // A source that two targets compile with the same options is preprocessed once.
  llvm::DenseMap<uint64_t, const ScannedUnit *> firstWithKey;
  std::vector<ScannedUnit *> pending, repeats;
  for (ScannedUnit *scanned : units) {
    if (const auto known = state.journal.results.find(scanned->key);
        known != state.journal.results.end())
      scanned->result = known->second;
    else if (firstWithKey.try_emplace(scanned->key, scanned).second)
      pending.push_back(scanned);
    else
      repeats.push_back(scanned);
  }
  if (!pending.empty())
    scanAll(std::move(pending), what);
  for (ScannedUnit *repeat : repeats)
    repeat->result = firstWithKey[repeat->key]->result;
}

void UnitRunner::scanAll(std::vector<ScannedUnit *> pending, StringRef what) {
  state.unsavedChanges += pending.size();
  preprocessed += pending.size();
  if (!state.engineCache)
    state.engineCache = std::make_shared<EngineCache>(state.tree);
  // After sorting, consecutive units share a toolchain and a search path, and so reuse most cached
  // lookups.
  std::ranges::stable_sort(pending, {}, [](const ScannedUnit *scanned) {
    return std::pair(scanned->unit.compileOptions->driverHash,
                     scanned->unit.compileOptions->searchHash);
  });
  std::mutex progressMutex;
  size_t done = 0;
  parallelFor(options.jobs, pending.size(), [&](unsigned worker, size_t index) {
    if (!workers[worker])
      workers[worker] = std::make_unique<Worker>(state, *state.engineCache, options.engine);
    pending[index]->result = workers[worker]->scan(pending[index]->unit);
    const std::scoped_lock lock(progressMutex);
    if (options.onProgress)
      options.onProgress(what, ++done, pending.size());
  });
}

} // namespace layerlint
