#include "scan/Scanner.h"

#include "scan/cache/CacheFile.h"
#include "scan/cache/Revalidation.h"
#include "support/Parallel.h"

#include <random>

namespace layerlint {
namespace {

/// In a large project, writing a cache file takes longer than redoing a few changes in the next
/// run. So it is written once there is more than one change for this many files or units.
constexpr size_t EntriesWrittenPerChange = 1000;

/// Each run copies the journal, and each scan reads its files again, which costs more.
bool isShort(const Journal &journal, size_t units) {
  constexpr size_t ResultsWorthAFile = 8, UnitsForAResult = 32, ResultsInAnyProject = 64;
  return journal.results.size() + journal.editedFiles.size() * ResultsWorthAFile <=
         units / UnitsForAResult + ResultsInAnyProject;
}

std::optional<CacheSlot> slotFor(const ScanOptions &options, StringRef kind, StringRef key) {
  if (options.cacheFolder.empty())
    return std::nullopt;
  return CacheSlot(options.cacheFolder, kind, key.str() + char(options.engine), options.mapsCache);
}

bool isEditToSource(NodeChange change, const PathNode &node) {
  return change == NodeChange::Content && node.directiveHash != 0;
}

/// An edit to a source that only the engines read is left out, since it may be just to code.
bool concernsKeptResult(NodeChange change, const PathNode &node) {
  return node.isUsed(Aspect::Status) ||
         (isEditToSource(change, node) ? node.isUsed(Aspect::Content)
                                       : change > NodeChange::Status);
}

bool concernsListing(NodeChange change, const PathNode &node) {
  return change >= NodeChange::Presence || node.isUsed(Aspect::Status, Reader::Listing) ||
         (change == NodeChange::Content && node.isUsed(Aspect::Content, Reader::Listing));
}

void addChanges(NodeChanges &all, const NodeChanges &more) {
  for (const auto &[id, change] : more)
    if (change > NodeChange::Status)
      all[id] = std::max(all[id], change);
}

} // namespace

Scanner::Scanner(const ScanOptions &options, StringRef cacheKey)
    : jobs(options.jobs), tableSlot(slotFor(options, "files", cacheKey)),
      stateSlot(slotFor(options, "scan", cacheKey)) {
  // The caller usually waits for git meanwhile, so this gets a thread even under -j 1.
  if (tableSlot)
    loading = std::async(std::launch::async, [this] { load(); });
}

Scanner::~Scanner() = default;

void Scanner::load() {
  Expected<CachedBytes> cached = tableSlot->load(jobs);
  if (!cached) {
    whyNoState = causeOf(cached.takeError());
    return;
  }
  ByteReader in(cached->bytes);
  if (!files->read(in)) {
    files = std::make_shared<FileTable>();
    whyNoState = "the cache was damaged";
    return;
  }
  listings.read(in);
  in.fields(storedStateId, keptKey);
  in.map(sinceSave, [&](NodeChange &change) { in.field(change); });
  sinceScan = sinceSave;
  for (auto *kept : {&journal, &keptBytes})
    if (const auto bytes = in.read<StringRef>(); !bytes.empty())
      *kept = std::make_shared<const std::string>(bytes);
  isKeptResultStored = true;
  files->markAll(jobs);
}

Error Scanner::saveTable() {
  ByteWriter out;
  // A result whose lines have moved is not stored until it has been kept again.
  const StringRef result = keptBytes && editedFiles.empty() ? StringRef(*keptBytes) : "";
  out.bytes.reserve(size_t{files->size()} * 128 + result.size());
  files->write(out);
  listings.write(out);
  out.fields(storedStateId, keptKey);
  out.map(sinceSave, [&](NodeChange change) { out.field(change); });
  out.fields(journal ? StringRef(*journal) : StringRef(), result);
  isKeptResultStored = !result.empty();
  return tableSlot->save(std::move(out.bytes), jobs);
}

Error Scanner::saveState() {
  std::random_device random;
  const uint64_t id = uint64_t{random()} << 32 | random() | 1;
  if (Error error = saveScanState(*stateSlot, id, *state, jobs))
    return error;
  storedStateId = id;
  journal.reset();
  sinceSave.clear();
  state->unsavedChanges = 0;
  return Error::success();
}

/// Writes as little as spares the next run the work of this one.
Error Scanner::saveScan(const ScanStatistics &statistics, bool wasLoaded, bool listsReads) {
  const size_t redoable = statistics.units / EntriesWrittenPerChange;
  if (wasLoaded && statistics.hasEditedGraph && isShort(state->journal, statistics.units)) {
    journal = std::make_shared<const std::string>(encodeJournal(*state));
    state->unsavedChanges = 0;
    return statistics.units - statistics.reused > redoable ? saveTable() : Error::success();
  }
  // Otherwise the next run would have to assemble the whole graph too.
  const bool missedGraph =
      wasLoaded && state->lastGraph && !listsReads && !statistics.hasEditedGraph;
  if (storedStateId != 0 && !missedGraph && state->unsavedChanges <= redoable)
    return Error::success();
  if (Error error = saveState())
    return error;
  return saveTable();
}

bool Scanner::isSaveDue() const {
  return tableSlot && keptBytes &&
         (!isKeptResultStored || files->unsavedChanges() > files->size() / EntriesWrittenPerChange);
}

void Scanner::save() {
  if (isSaveDue())
    llvm::consumeError(saveTable()); // A cache that cannot be written costs only time.
}

const std::shared_ptr<FileTable> &Scanner::table() {
  if (loading.valid())
    loading.get();
  return files;
}

void Scanner::markChanged(ArrayRef<std::string> paths) {
  for (const std::string &path : paths)
    table()->mark(path);
  hasAskedGit = hasAskedGit && paths.empty();
}

void Scanner::markAllChanged() {
  table()->markAll(jobs);
  hasAskedGit = false;
}

void Scanner::dropKeptResult() {
  keptBytes.reset();
  editedFiles.clear();
  isKeptResultStored = false;
  files->forget(Reader::EarlierRun);
}

void Scanner::dropListing() {
  dropKeptResult();
  listings.clear();
  files->forget(Reader::Listing);
}

void Scanner::askGitAgain() {
  if (!std::exchange(hasAskedGit, true) && files->updateQueries(/*ofRepository=*/true, jobs))
    dropListing();
}

void Scanner::dropState() {
  state.reset();
  storedStateId = 0;
  journal.reset();
  sinceScan.clear();
  sinceSave.clear();
  files->forget(Reader::Toolchain);
  files->forget(Reader::Commands);
}

NodeChanges Scanner::update(const Workspace &workspace) {
  NodeChanges changes = table()->update(workspace.snapshot(), jobs);
  addChanges(sinceScan, changes);
  addChanges(sinceSave, changes);
  const bool isEnvironmentChanged = files->updateQueries(/*ofRepository=*/false, jobs);
  if (isEnvironmentChanged) {
    whyNoState = "the environment has changed";
    dropState();
  }
  auto anyChange = [&](auto concerns) {
    return llvm::any_of(changes, [&](const auto &change) {
      return concerns(change.second, (*files)[change.first]);
    });
  };
  if (isEnvironmentChanged || anyChange(concernsListing))
    dropListing();
  else if (anyChange(concernsKeptResult))
    dropKeptResult();
  return changes;
}

std::optional<KeptResult> Scanner::recall(const Workspace &workspace, StringRef key) {
  const NodeChanges changes = update(workspace);
  bool isValid = keptBytes && key == keptKey;
  for (const auto &[id, change] : changes) {
    const PathNode &node = (*files)[id];
    const uint64_t before = node.directiveHash;
    if (!isValid || change != NodeChange::Content || before == 0)
      continue;
    editedFiles[node.path] = readOutline(*files, workspace, id);
    isValid = node.directiveHash == before;
  }
  // git is asked last, since a search of its history can be slow.
  if (isValid)
    askGitAgain();
  if (isValid && keptBytes)
    return KeptResult{keptBytes, editedFiles};
  dropKeptResult();
  return std::nullopt;
}

void Scanner::keep(std::string key, std::string bytes) {
  isKeptResultStored = isKeptResultStored && !editedFiles.empty();
  keptKey = std::move(key);
  keptBytes = std::make_shared<const std::string>(std::move(bytes));
  editedFiles.clear();
  hasAskedGit = true;
}

/// Brings the state of the last scan, from memory or from the cache, up to date.
Error Scanner::resumeState(const Workspace &workspace,
                           const std::shared_future<const ProjectFiles &> &listing) {
  const bool mayEditGraph = llvm::all_of(sinceScan, [&](const auto &change) {
    return isEditToSource(change.second, (*files)[change.first]);
  });
  if (state) {
    state->startScan(workspace);
    if (!mayEditGraph)
      state->lastGraph.reset();
  } else if (storedStateId == 0) {
    return failure(whyNoState);
  } else {
    state = std::make_unique<ScanState>(files, workspace);
    if (Error error = loadScanState(*stateSlot, storedStateId, *state, mayEditGraph, jobs))
      return error;
    loadJournal(*state, journal);
  }
  listing.wait(); // It adds to the table of files.
  return revalidate(*state, std::exchange(sinceScan, NodeChanges()), jobs);
}

Expected<ScanResult> Scanner::scan(const Workspace &workspace, const BuildInputs &inputs,
                                   const ScanOptions &options) {
  const NodeChanges changes = update(workspace);
  if (llvm::is_contained(llvm::make_second_range(changes), NodeChange::Content))
    dropKeptResult();
  const bool wasLoaded = state == nullptr;
  if (!listings.empty())
    askGitAgain();
  // Listing the files mostly waits for the disk and git, so it gets a thread even under -j 1.
  const std::shared_future<const ProjectFiles &> listing = std::async(
      std::launch::async, [&]() -> const ProjectFiles & { return listings.get(workspace, files); });
  Strings notes;
  if (Error error = resumeState(workspace, listing)) {
    const std::string cause = causeOf(std::move(error));
    if (stateSlot)
      notes.push_back("scanned afresh: " + cause);
    dropState();
    state = std::make_unique<ScanState>(files, workspace);
  }
  Expected<ScanResult> result = runScan(*state, listing.get(), inputs, options);
  if (state->tree.hasOutdatedSummary()) {
    // The snapshot holds on to the project's files, so a scan without the cache sees one content
    // for each, however often the file is saved.
    llvm::consumeError(result.takeError());
    dropKeptResult();
    dropState();
    state = std::make_unique<ScanState>(files, workspace);
    result = runScan(*state, listing.get(), inputs, options);
  }
  if (state->tree.hasOutdatedSummary()) {
    llvm::consumeError(result.takeError());
    dropState();
    return failure("headers outside the project kept changing while they were read",
                   "run layerlint again once they are installed");
  }
  if (result && stateSlot && !options.isCacheReadOnly)
    if (Error error = saveScan(result->statistics, wasLoaded, options.listsReads))
      notes.push_back("the cache was not written: " + causeOf(std::move(error)));
  state->journal.clear();
  if (result)
    result->statistics.cacheNotes = std::move(notes);
  return result;
}

Expected<ScanResult> scanProject(const Workspace &workspace, const BuildInputs &inputs,
                                 const ScanOptions &options) {
  return Scanner(options, workspace.root()).scan(workspace, inputs, options);
}

} // namespace layerlint
