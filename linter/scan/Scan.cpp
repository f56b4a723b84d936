#include "scan/Scan.h"

#include "scan/ScanUpdate.h"
#include "scan/assemble/ReadGraphAssembler.h"
#include "scan/assemble/ScanProblems.h"
#include "scan/cache/CacheFile.h"
#include "scan/cache/ListingCache.h"
#include "scan/schedule/Planner.h"
#include "support/Encoding.h"
#include "support/FileTypes.h"
#include "support/Paths.h"
#include "support/SparseSet.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Config/llvm-config.h>

namespace layerlint {
namespace {

/// Whether the text's first line, comments aside, is one that headers start with.
bool startsLikeHeader(std::string text) {
  normalizeSource(text);
  const ScannedDirectives scanned = scanDirectives(text);
  // A script's `# if` or `# include` comment is not followed by a header's name in its own line.
  return !scanned.directives.empty() && !scanned.directives.front().followsCode &&
         !StringRef(text).starts_with("#!") &&
         llvm::any_of(scanned.directives, [&](const Directive &directive) {
           return isInclude(directive.kind) && literalHeader(scanned.textOf(directive));
         });
}

/// Runs the steps of one scan: plan and run the units, and assemble the result.
class ScanRun {
public:
  ScanRun(ScanState &state, const ProjectFiles &files, const BuildInputs &inputs,
          const ScanOptions &options)
      : state(state), workspace(state.tree.workspace()), options(options), inputs(inputs),
        listing(files.listing), listedNodes(files.nodes), classifier(state.tree, options),
        copies(*state.tree.table(), workspace, listing, state.originals), runner(state, options) {}

  Expected<ScanResult> run() {
    std::optional<LastGraph> last = std::exchange(state.lastGraph, std::nullopt);
    listFiles();
    if (copies.reviseKnown()) {
      state.reusable = ReusableResults();
      state.journal.clear();
      last.reset();
    }
    result.statistics.hasEditedGraph = last && update(*last);
    if (!result.statistics.hasEditedGraph) {
      last.reset();
      if (Error error = scanAll(last.emplace()))
        return error;
    }
    describeUnits();
    recordUsesOfCode();
    result.graph = last->graph();
    result.coverage = last->coverage;
    result.coverage.textOwners = {state.tree.table(), state.cacheFile};
    result.unitOptions = last->unitOptions;
    if (!options.key.empty())
      state.lastGraph = std::move(last);
    return std::move(result);
  }

private:
  std::string key() const { return options.key + listing.gitTrouble; }

  bool update(LastGraph &last) {
    if (last.key != key() || last.listed != listed || options.listsReads ||
        state.commands.settings.empty())
      return false;
    HeaderGuesser guesser(state, listing);
    ModuleIndex modules(state, listed);
    state.tree.setCopyFinder(&copies);
    const auto reset = llvm::make_scope_exit([&] { state.tree.setCopyFinder(nullptr); });
    return updateGraph(state, {state, classifier, guesser, modules, listed, options}, runner, last);
  }

  /// Plans all units, runs those that have no result, and assembles the whole graph.
  Error scanAll(LastGraph &made) {
    restoreWholeState(state, options.jobs);
    state.clearTotals();
    // A later scan may skip this step and still depend on what it reads, so that is recorded apart.
    Snapshot unrecorded = workspace.snapshot();
    unrecorded.recordIn({});
    Workspace ofCommands(workspace.root(), std::move(unrecorded));
    ofCommands.snapshot().recordIn({state.tree.table(), Reader::Commands});
    if (Error error = readCommands(ofCommands))
      return error;
    CommandParser parser(ofCommands, edits);
    Planner planner(state, classifier, options, parser, listed, log);
    HeaderGuesser guesser(state, listing);
    ModuleIndex modules(state, listed);
    if (Error error = scanUnits(planner, guesser, modules))
      return error;

    Assembly assembly = assembleGraph({state, classifier, guesser, modules, listed, options}, log);
    if (options.listsReads)
      result.reads = assembleReadGraph(state, classifier, assembly.graph);
    reportDiagnostics(state, classifier, options, log);
    reportWorkspaceProblems();
    log.coverage.problems = log.problems.sorted();
    log.coverage.notes = log.notes.sorted();
    made = {key(),
            listed,
            std::move(log.coverage),
            std::move(assembly.unitOptions),
            std::move(assembly.ids.record),
            std::move(assembly.graph)};
    detachUnitsFromPlanner(made);
    return Error::success();
  }

  /// Gives the units a path and options that last, so that an update can preprocess them again.
  void detachUnitsFromPlanner(LastGraph &made) {
    Interner &names = state.tree.names();
    const TranslationUnit *assembled = made.graph().units().begin();
    for (ScannedUnit &scanned : state.units) {
      ScanUnit &unit = scanned.unit;
      const StringRef real = state.tree[unit.source].path;
      unit.path = unit.path == real ? real : names[names.intern(unit.path)];
      unit.compileOptions =
          unit.kind == UnitKind::ResolvedOnly ? nullptr : &made.unitOptions[assembled++->options];
    }
  }

  Error readCommands(const Workspace &recorded) {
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

    ByteWriter settings;
    settings.field(workspace.root());
    for (const Strings *texts : {&inputs.databases, &options.extraFlags, &options.removeFlags})
      settings.list(*texts, [&](const std::string &text) { settings.field(text); });
    if (settings.bytes == state.commands.settings)
      return Error::success();
    state.commands = {};
    state.tree.table()->forget(Reader::Commands);
    if (Error error = parseDatabases(recorded, inputs.databases, edits).moveInto(state.commands))
      return error;
    state.commands.settings = std::move(settings.bytes);
    for (const ParsedDatabase &database : state.commands.databases)
      state.unsavedChanges += database.entries.size();
    return Error::success();
  }

  void listFiles() {
    for (const auto [path, file] : llvm::zip_equal(listing.files, listedNodes))
      if (file != NoId)
        listed.push_back(file);
      else
        unreadable.emplace_back(Location{path}, "cannot be opened", "");
    for (const std::string &path : listing.otherFiles)
      if (const NodeId file = mayHoldIncludes(path) ? state.tree.findFile(path) : NoId;
          file != NoId && holdsIncludes(file))
        listed.push_back(file);
  }

  /// For a file whose name leaves that open: a `.def` file may list a DLL's exports, a `.pch` file
  /// may be binary, and a file without an extension is more often a script or a program than a
  /// header.
  bool holdsIncludes(NodeId file) {
    constexpr size_t EnoughForALicence = 16384;
    const std::string &path = state.tree[file].path;
    std::string start;
    if (llvm::errorToBool(workspace.snapshot().readPart(path, 0, EnoughForALicence, start)) ||
        StringRef(start).contains('\0'))
      return false;
    if (extensionOf(path).empty() && !startsLikeHeader(std::move(start)))
      return false;
    const IncludeOutline &outline = state.tree.summary(file).outline;
    return !outline.includes.empty() || !outline.modules.empty();
  }

  Error scanUnits(Planner &planner, HeaderGuesser &guesser, ModuleIndex &modules) {
    Expected<std::vector<ScanUnit>> commands = planner.commands(inputs.flagSets);
    if (!commands)
      return commands.takeError();
    state.tree.setCopyFinder(&copies);
    const auto reset = llvm::make_scope_exit([&] { state.tree.setCopyFinder(nullptr); });
    runner.run(*commands, "compile commands");
    if (Error error = planner.confirmCommandsReachProject())
      return error;
    for (std::vector<ScanUnit> units; !(units = planner.unbuiltFiles(guesser, modules)).empty();)
      runner.run(units, "unbuilt files");
    state.reusable = ReusableResults();
    runner.releaseWorkers();
    return Error::success();
  }

  std::string nameOf(StringRef path) const { return workspace.nameOf(path).value_or(path.str()); }

  void reportWorkspaceProblems() {
    for (const InputError &error : unreadable) {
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

  void describeUnits() {
    ScanStatistics &statistics = result.statistics;
    statistics.units = state.units.size();
    statistics.reused = statistics.units - std::min(statistics.units, runner.countPreprocessed());
    for (const ScannedUnit &scanned : state.units) {
      if (!scanned.result.fallbackReason.empty())
        ++statistics.fallbacks[scanned.result.fallbackReason];
      if (!options.listsCommandFiles || scanned.unit.kind != UnitKind::Command)
        continue;
      CommandFiles &files = result.commandFiles.emplace_back();
      if (scanned.result.hasEnteredFiles())
        files.push_back(classifier.nameOf(scanned.unit.source));
      for (const ListId visit : *scanned.result.visits)
        if (const NodeId file = state.visit(visit).file;
            file != scanned.unit.source && classifier.kindOf(file) != FileKind::Outside)
          files.push_back(classifier.nameOf(file));
    }
  }

  /// Tells the table of files where an edit to code or comments can change the result too.
  void recordUsesOfCode() const {
    SparseSet isRecorded;
    auto record = [&](NodeId file) {
      if (file != NoId && isRecorded.insert(file))
        state.tree.table()->record(state.tree[file].path, Reader::Project, Aspect::Content);
    };
    for (const ScannedUnit &scanned : state.units) {
      for (const UnitDiagnostic &diagnostic : scanned.result.diagnostics)
        record(diagnostic.file);
      if (!scanned.result.dependsOnCode)
        continue;
      llvm::for_each(state.lists[scanned.result.outsideFiles], record);
      for (const ListId visit : *scanned.result.visits)
        record(state.visit(visit).file);
    }
  }

  ScanState &state;
  const Workspace &workspace;
  const ScanOptions &options;
  const BuildInputs &inputs;
  const Listing &listing;
  ArrayRef<NodeId> listedNodes;
  FileClassifier classifier;
  CopyFinder copies;
  UnitRunner runner;
  FlagEdits edits;
  std::vector<InputError> unreadable = listing.unreadable;
  std::vector<NodeId> listed;
  ScanLog log;
  ScanResult result;
};

} // namespace

Expected<ScanResult> runScan(ScanState &state, const ProjectFiles &files, const BuildInputs &inputs,
                             const ScanOptions &options) {
  return ScanRun(state, files, inputs, options).run();
}

StringRef clangVersion() { return LLVM_VERSION_STRING; }

} // namespace layerlint
