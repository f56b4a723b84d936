#include "scan/Scan.h"

#include "scan/assemble/GraphAssembler.h"
#include "scan/assemble/ScanProblems.h"
#include "scan/cache/CacheFile.h"
#include "scan/cache/DatabaseCache.h"
#include "scan/cache/Revalidation.h"
#include "scan/schedule/Planner.h"
#include "scan/schedule/UnitRunner.h"
#include "scan/tree/BuiltinHeaders.h"
#include "support/Parallel.h"
#include "support/Paths.h"
#include "support/SparseSet.h"

#include <llvm/Config/llvm-config.h>
#include <llvm/Support/BuryPointer.h>

namespace layerlint {
namespace {

/// Runs the steps of one scan: load the cache, plan and run the units, and assemble the result.
class Scanner {
public:
  Scanner(const Workspace &workspace, const BuildInputs &inputs, const ScanOptions &options,
          bool readsCache)
      : workspace(workspace), options(options), inputs(inputs), readsCache(readsCache),
        cache(workspace, inputs, options) {}

  Expected<ScanResult> run() {
    if (Error error = readInputs())
      return error;
    FileClassifier &classifier = classified.emplace(state->tree, options);
    Planner planner(*state, classifier, options, edits, listed, log);
    HeaderGuesser guesser(*state, listing);
    ModuleIndex modules(*state, listed);
    if (Error error = scanUnits(planner, guesser, modules))
      return error;

    // The cache is written while the graph is assembled. That is safe because neither changes the
    // state.
    std::future<void> saving;
    if (shouldSaveCache())
      saving = runConcurrently(options.jobs, [&] { saveCache(); });
    // After a full scan the wait hardly shows, and the cache's bytes then do not add to the peak
    // memory.
    if (saving.valid() && result.statistics.reused < result.statistics.units / 2)
      saving.get();
    result.graph = assembleGraph({*state, classifier, guesser, modules, listed, options}, log,
                                 result.unitOptions);
    reportDiagnostics(*state, classifier, options, log);
    reportWorkspaceProblems();
    if (saving.valid())
      saving.get();

    result.coverage = std::move(log.coverage);
    result.coverage.problems = log.problems.sorted();
    result.coverage.notes = log.notes.sorted();
    describeUnits(classifier);
    if (options.listsPathsRead)
      listPathsRead(planner);
    if (options.listsAbsentPaths)
      listAbsentPaths();
    return std::move(result);
  }

  /// Whether a file was saved during the run, so that the result has to be discarded.
  bool sawFileChange() const { return state && state->tree.hasOutdatedSummary(); }

private:
  Error readCommands() {
    ErrorList errors;
    edits.added = options.extraFlags;
    for (const std::string &glob : options.removeFlags) {
      if (Expected<llvm::GlobPattern> pattern = llvm::GlobPattern::create(glob, 1024))
        edits.removed.push_back(std::move(*pattern));
      else
        errors.add(pattern.takeError());
    }
    if (!errors.empty())
      return errors.take();
    return parseDatabasesCached(workspace, inputs.databases, edits, options).moveInto(databases);
  }

  Error readInputs() {
    // Listing the files mostly waits for git, so it runs on its own thread even under -j 1.
    std::future<Listing> listingLater =
        std::async(std::launch::async, [&] { return workspace.list(); });
    std::future<Error> reading = runConcurrently(options.jobs, [&] { return readCommands(); });
    loadCache();
    if (Error error = reading.get())
      return error;
    listing = listingLater.get();
    for (const std::string &path : listing.files)
      if (const NodeId file = state->tree.findFile(path); file != NoId)
        listed.push_back(file);
      else
        listing.unreadable.emplace_back(Location{path}, "cannot be opened", "");
    return Error::success();
  }

  void loadCache() {
    state = std::make_unique<ScanState>(workspace);
    if (options.cacheFolder.empty() || !readsCache)
      return;
    Error error = cache.load(*state);
    if (!error)
      error = revalidate(*state, options.jobs).moveInto(revalidation);
    if (error) {
      result.statistics.cacheNotes.push_back("scanned afresh: " + causeOf(std::move(error)));
      state = std::make_unique<ScanState>(workspace);
    }
  }

  bool shouldSaveCache() const {
    // In a large project, writing the cache takes longer than redoing a few changes in the next
    // run.
    constexpr size_t UnitsWrittenPerChangeRedone = 1000;
    return !options.cacheFolder.empty() && !options.isCacheReadOnly && !sawFileChange() &&
           state->unsavedChanges > state->units.size() / UnitsWrittenPerChangeRedone;
  }

  void saveCache() {
    if (Error error = cache.save(*state))
      result.statistics.cacheNotes.push_back("the cache was not written: " +
                                             causeOf(std::move(error)));
  }

  Error scanUnits(Planner &planner, HeaderGuesser &guesser, ModuleIndex &modules) {
    Expected<std::vector<ScanUnit>> commands =
        planner.commands(std::move(databases), inputs.flagSets);
    if (!commands)
      return commands.takeError();
    if (revalidation.valid())
      revalidation.get();
    UnitRunner runner(*state, options, result.statistics);
    runner.run(std::move(*commands), "compile commands");
    if (Error error = planner.confirmCommandsReachProject())
      return error;
    for (std::vector<ScanUnit> units; !(units = planner.unbuiltFiles(guesser, modules)).empty();)
      runner.run(std::move(units), "unbuilt files");
    return Error::success();
  }

  std::string nameOf(StringRef path) const { return workspace.nameOf(path).value_or(path.str()); }

  void reportWorkspaceProblems() {
    for (const InputError &error : listing.unreadable) {
      const std::string name = nameOf(error.location.path);
      if (!options.isExcluded(name) && !options.isExcluded(name + "/*"))
        log.problems.add({.file = name,
                          .cause = "a path " + error.cause,
                          .help = "fix its permissions, or `exclude` it",
                          .unit = "path"});
    }
    if (!listing.gitTrouble.empty())
      log.notes.add({.cause = "files that git ignores were checked too: " + listing.gitTrouble});
    for (const std::string &build : inputs.absent)
      log.notes.add({.cause = "there is no compile database at " +
                              relativePath(workspace.root(), tidyPath(build)) + " yet" +
                              (inputs.databases.empty() ? ", so `flags` stood in" : "")});
  }

  void describeUnits(FileClassifier &classifier) {
    for (const ScannedUnit &scanned : state->units) {
      if (!scanned.result.fallbackReason.empty())
        ++result.statistics.fallbacks[scanned.result.fallbackReason];
      if (!options.listsCommandFiles || scanned.unit.kind != UnitKind::Command)
        continue;
      CommandFiles &files = result.commandFiles.emplace_back();
      if (scanned.result.hasEnteredFiles())
        files.push_back(classifier.nameOf(scanned.unit.source));
      for (const ListId visit : *scanned.result.visits)
        if (const NodeId file = state->visit(visit).file; file != scanned.unit.source)
          files.push_back(classifier.nameOf(file));
    }
  }

  void listPathsRead(const Planner &planner) {
    Strings &paths = result.pathsRead;
    const Strings optionFiles = planner.optionFiles();
    for (const Strings *more :
         std::array<const Strings *, 5>{&listing.folders, &listing.ignoreFiles, &inputs.databases,
                                        &inputs.flagFiles, &optionFiles})
      llvm::append_range(paths, *more);
    for (const NodeId file : state->enteredFiles)
      if (!isBuiltinPath(state->tree[file].path))
        paths.push_back(state->tree[file].path);
    if (result.coverage.allowedMissing + result.coverage.unresolved != 0)
      listFoldersOfFailedLookups();
  }

  /// Visits each path that was looked for and is not on the disk, with the folder above it.
  void forEachAbsentPath(llvm::function_ref<void(AbsentPath)> visit) const {
    llvm::for_each(state->tree.absentPaths(), visit);
    for (NodeId id = SourceTree::Root + 1; id < state->tree.size(); ++id)
      if (const PathNode &node = state->tree[id];
          node.entry.kind == EntryKind::Absent && !node.wasRacy)
        visit({node.parent, node.name});
  }

  /// A header that is missing may yet be generated, in any folder where a lookup failed. These
  /// folders are not listed otherwise, because a build folder changes with every build.
  void listFoldersOfFailedLookups() {
    SparseSet isSeen;
    forEachAbsentPath([&](AbsentPath absent) {
      if (isSeen.insert(absent.folder) && workspace.nameOf(state->tree.pathOf(absent)))
        result.pathsRead.push_back(state->tree[absent.folder].path);
    });
  }

  void listAbsentPaths() {
    // The log has the status of each folder that was listed, which covers the absent paths in it.
    SparseSet isListed;
    for (const std::string &folder : listing.folders)
      if (const NodeId id = state->tree.find(SourceTree::Root, folder); id != NoId)
        isListed.insert(id);
    forEachAbsentPath([&](AbsentPath absent) {
      if (!isListed.contains(absent.folder) && !isBuiltinPath(state->tree[absent.folder].path))
        result.absentPaths.push_back(state->tree.pathOf(absent));
    });
  }

  const Workspace &workspace;
  const ScanOptions &options;
  const BuildInputs &inputs;
  const bool readsCache;
  const CacheFile cache;
  ParsedDatabases databases;
  FlagEdits edits;
  Listing listing;
  std::vector<NodeId> listed;
  std::unique_ptr<ScanState> state;
  std::future<void> revalidation;
  std::optional<FileClassifier> classified;
  ScanLog log;
  ScanResult result;
};

} // namespace

Expected<ScanResult> scanProject(const Workspace &workspace, const BuildInputs &inputs,
                                 const ScanOptions &options) {
  auto scanner = std::make_unique<Scanner>(workspace, inputs, options, /*readsCache=*/true);
  Expected<ScanResult> result = scanner->run();
  if (!scanner->sawFileChange()) {
    // After a full scan the time to free hardly shows, and the rules can reuse the memory.
    if (result && options.skipsFreeing && result->statistics.reused > result->statistics.units / 2)
      llvm::BuryPointer(std::move(scanner));
    return result;
  }
  llvm::consumeError(result.takeError());
  scanner.reset();
  // The snapshot holds on to the project's files, so a scan without the cache sees one content for
  // each, however often the file is saved.
  Scanner again(workspace, inputs, options, /*readsCache=*/false);
  result = again.run();
  if (!again.sawFileChange())
    return result;
  llvm::consumeError(result.takeError());
  return failure("headers outside the project kept changing while they were read",
                 "run layerlint again once they are installed");
}

StringRef clangVersion() { return LLVM_VERSION_STRING; }

} // namespace layerlint
