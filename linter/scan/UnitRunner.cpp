#include "scan/UnitRunner.h"

#include "scan/Engine.h"
#include "scan/fast/Library.h"
#include "support/Parallel.h"

#include <llvm/Support/xxhash.h>

namespace layerlint {
namespace {

uint64_t keyOf(const Unit &unit) {
  const std::array<uint64_t, 4> identity{unit.profile->key, unit.source, uint64_t(unit.kind),
                                         llvm::xxh3_64bits(unit.path)};
  const StringRef bytes(reinterpret_cast<const char *>(identity.data()), sizeof identity);
  return llvm::xxh3_64bits(bytes) >> 1; // DenseMap reserves the two highest keys.
}

} // namespace

struct UnitRunner::Shared {
  explicit Shared(SourceTree &tree) : toolchains(tree), library(tree) {}

  Toolchains toolchains;
  Library library;
};

/// Everything that belongs to one thread.
class UnitRunner::Worker {
public:
  Worker(ScanState &state, Shared &shared, EngineKind engine)
      : toolchains(shared.toolchains), finder(state.tree),
        recorder(state.tree, state.inclusions, finder),
        fast(engine == EngineKind::Fast ? makeFastEngine(shared.library, finder) : nullptr),
        reference(makeReferenceEngine(state.tree)) {}

  UnitResult scan(const Unit &unit) {
    const Toolchain &toolchain = toolchains.get(*unit.profile);
    if (!toolchain.invocation)
      return {.remarks = {{.kind = Remark::Kind::Failure, .text = toolchain.notes.back()}}};
    finder.use(toolchain, *unit.profile);

    recorder.start();
    std::optional<std::string> doubt;
    if (unit.kind == UnitKind::Skimmed)
      recorder.enter(unit.source);
    else if (fast)
      doubt = fast->run(unit, toolchain, recorder);
    const bool needsReference = unit.kind != UnitKind::Skimmed && (!fast || doubt);
    if (needsReference) {
      recorder.start();
      reference->run(unit, toolchain, recorder);
    }
    if (unit.kind == UnitKind::Command)
      for (const std::string &note : toolchain.notes)
        recorder.remark({.kind = Remark::Kind::ToolchainNote, .text = note});

    UnitResult result = recorder.finish();
    result.dependsOnCode = needsReference;
    result.fallbackReason = doubt.value_or("");
    return result;
  }

private:
  Toolchains &toolchains;
  HeaderFinder finder;
  Recorder recorder;
  std::unique_ptr<Engine> fast, reference;
};

UnitRunner::UnitRunner(ScanState &state, const ScanOptions &options, ScanStatistics &statistics)
    : state(state), options(options), statistics(statistics), workers(options.jobs) {}

UnitRunner::~UnitRunner() = default;

void UnitRunner::run(std::vector<Unit> units, StringRef what) {
  // A source that two targets compile alike is scanned once.
  llvm::DenseMap<uint64_t, const ScannedUnit *> firstWithKey;
  std::vector<ScannedUnit *> pending, repeats;
  for (Unit &unit : units) {
    const uint64_t key = keyOf(unit);
    ScannedUnit &scanned = state.units.emplace_back(ScannedUnit{std::move(unit), key});
    if (!firstWithKey.try_emplace(key, &scanned).second)
      repeats.push_back(&scanned);
    else if (auto cached = state.reusable.find(key); cached != state.reusable.end())
      scanned.result = std::move(cached->second);
    else
      pending.push_back(&scanned);
  }
  statistics.units += units.size();
  statistics.reused += units.size() - pending.size();
  if (!pending.empty())
    scanAll(std::move(pending), what);
  for (ScannedUnit *repeat : repeats)
    repeat->result = firstWithKey[repeat->key]->result;
  for (const ScannedUnit &scanned :
       llvm::drop_begin(state.units, state.units.size() - units.size()))
    state.tally(scanned);
}

void UnitRunner::scanAll(std::vector<ScannedUnit *> pending, StringRef what) {
  state.isWorthSaving = true;
  if (!shared)
    shared = std::make_unique<Shared>(state.tree);
  // Neighbours then share a toolchain and a search path, and with them most answers.
  std::ranges::stable_sort(pending, {}, [](const ScannedUnit *scanned) {
    return std::pair(scanned->unit.profile->dialectKey, scanned->unit.profile->searchKey);
  });
  std::mutex progressMutex;
  size_t done = 0;
  parallelFor(options.jobs, pending.size(), [&](unsigned worker, size_t index) {
    if (!workers[worker])
      workers[worker] = std::make_unique<Worker>(state, *shared, options.engine);
    pending[index]->result = workers[worker]->scan(pending[index]->unit);
    const std::scoped_lock lock(progressMutex);
    if (options.onProgress)
      options.onProgress(what, ++done, pending.size());
  });
}

} // namespace layerlint
