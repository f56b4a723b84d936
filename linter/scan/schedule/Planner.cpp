#include "scan/schedule/Planner.h"

#include "commands/NearestCommand.h"
#include "support/FileTypes.h"
#include "support/Parallel.h"
#include "support/Paths.h"

#include <llvm/ADT/StringExtras.h>

namespace layerlint {
namespace {

Error foreignDatabase(StringRef database, StringRef root, StringRef example) {
  return errorAt({database.str()},
                 "no entry of this compile database lies under " + root + "; the first is " +
                     example,
                 "if the checkout was moved or copied, configure the build again; if the sources "
                 "are elsewhere, pass --root");
}

/// Whether a set of flags can be expected to compile the file. Objective-C and HIP need an SDK that
/// this machine may lack, so they are read as unbuilt files, in which a missing header is no
/// problem.
bool isCompiledByFlags(StringRef path) {
  const std::optional<Language> language = languageOfFile(path);
  return isSourceFile(path) && (language == Language::C || language == Language::Cxx) &&
         extensionOf(path) != ".hip";
}

} // namespace

Planner::Planner(ScanState &state, FileClassifier &classifier, const ScanOptions &options,
                 CommandParser &parser, ArrayRef<NodeId> listed, ScanLog &log)
    : state(state), tree(state.tree), classifier(classifier), options(options), listed(listed),
      log(log), parser(parser), defaultFlags{tree.workspace().root(), options.defaultFlags} {}

Planner::~Planner() = default;

void Planner::addEntry(ParsedEntry &entry, const CompileOptions *compileOptions,
                       std::vector<ScanUnit> &units) {
  const std::string &path = entry.source;
  ++log.coverage.commands;
  NodeId source = entry.node;
  if (source == NoId || tree[source].entry.kind != EntryKind::File) {
    source = tree.findFile(path);
    entry.node = source != NoId && tree[source].path == path ? source : NoId;
  }
  if (source == NoId) {
    ++log.coverage.skipped;
    // Ninja also lists link steps, whose inputs do not exist before a build. Nor do the sources
    // that the build will write, such as mocs_compilation.cpp.
    if (isCFamilyFile(path) &&
        !tree.workspace().isGenerated(tree.workspace().snapshot().realPath(path)))
      log.notes.add({.file = tree.workspace().nameOf(tidyPath(path)).value_or(path),
                     .cause = "a command was skipped because its source does not exist",
                     .help = "configure the build again, or build it if the source is generated",
                     .unit = "command"});
    return;
  }
  // Sources in a build folder count as excluded, but are still preprocessed, since a unity build
  // has no others.
  if (classifier.kindOf(source) == FileKind::Excluded && !classifier.isInBuildFolder(source)) {
    ++log.coverage.excluded;
    return;
  }
  if (!entry.error.empty()) {
    ++log.coverage.failed;
    log.problems.add({.file = classifier.nameOf(source),
                      .cause = "a compile command failed: " + entry.error,
                      .help = "build the project first, or drop the file with `remove_flags`",
                      .unit = "command"});
  } else if (compileOptions == nullptr) {
    ++log.coverage.skipped;
  } else {
    if (classifier.kindOf(source) == FileKind::Outside)
      log.notes.add({.file = tree.workspace().nameOf(tidyPath(path)).value_or(path),
                     .cause = "a compiled source is not judged, as it lies outside the root",
                     .help = "if it is the project's, pass a --root that holds it; a symlink "
                             "counts as its target",
                     .unit = "command"});
    units.push_back(
        {source, entry.source, compileOptions, UnitKind::Command, entry.folder, entry.output});
  }
}

Error Planner::addDatabase(ParsedDatabase &database, std::vector<ScanUnit> &units) {
  units.reserve(units.size() + database.entries.size());

  const Workspace &workspace = tree.workspace();
  const size_t firstUnit = units.size();
  const std::string example = database.entries.front().source;
  bool hasProjectSource = false, hasGeneratedSource = false;
  for (ParsedEntry &entry : database.entries) {
    if (!hasProjectSource) {
      const std::optional<std::string> name =
          workspace.nameOf(workspace.snapshot().realPath(entry.source));
      const bool isGenerated = name && StringRef(*name).starts_with(BuildPrefix);
      hasGeneratedSource = hasGeneratedSource || isGenerated;
      hasProjectSource = name && !isGenerated;
    }
    addEntry(entry, entry.options == NoId ? nullptr : &state.commands.options[entry.options],
             units);
  }
  if (!hasProjectSource && !hasGeneratedSource)
    return foreignDatabase(database.path, workspace.root(), example);
  if (!hasProjectSource)
    generatedOnlyDatabases.push_back({database.path, example, firstUnit, units.size()});
  return Error::success();
}

Error Planner::addFlagSet(const FlagSet &set, std::vector<ScanUnit> &units) {
  defaultFlags = set;
  for (const NodeId file : listed) {
    const std::string &path = tree[file].path;
    if (classifier.kindOf(file) != FileKind::Project)
      continue;
    Expected<const FlagSet *> flags = parser.flagsFor(set, path);
    if (!flags)
      return flags.takeError();
    if (!isCompiledByFlags(path))
      continue;
    ParsedEntry &entry =
        ownEntries.emplace_back(ParsedEntry{.source = path, .folder = (*flags)->folder});
    const CompileOptions *compileOptions = nullptr;
    if (Error error = parser.parse(makeEntry(**flags, path)).moveInto(compileOptions))
      entry.error = causeOf(std::move(error));
    addEntry(entry, compileOptions, units);
  }
  return Error::success();
}

Expected<std::vector<ScanUnit>> Planner::commands(ArrayRef<FlagSet> flagSets) {
  std::vector<ParsedDatabase> &databases = state.commands.databases;
  std::vector<ScanUnit> units;
  hasOnlyFlagFile = databases.empty() && flagSets.size() == 1 && !flagSets.front().file.empty();
  const std::string firstDatabase = databases.empty() ? "" : databases.front().path;
  for (ParsedDatabase &database : databases)
    if (Error error = addDatabase(database, units))
      return error;
  if (!databases.empty() && flagSets.empty() && log.coverage.skipped == log.coverage.commands)
    return errorAt({firstDatabase},
                   "no entry of this compile database is for a C or C++ file that exists",
                   "configure the build again, or build it if the sources are generated");
  for (const FlagSet &set : flagSets)
    if (Error error = addFlagSet(set, units))
      return error;
  return units;
}

Error Planner::confirmCommandsReachProject() {
  auto isUnderRoot = [&](ListId visit) {
    const NodeId file = state.visit(visit).file;
    return classifier.kindOf(file) != FileKind::Outside && !classifier.isInBuildFolder(file);
  };
  for (const GeneratedOnlyDatabase &database : generatedOnlyDatabases) {
    const bool reaches =
        llvm::any_of(llvm::seq(database.firstUnit, database.endUnit), [&](size_t i) {
          return llvm::any_of(*state.units[i].result.visits, isUnderRoot);
        });
    if (!reaches)
      return foreignDatabase(database.database, tree.workspace().root(), database.example);
  }
  return Error::success();
}

void Planner::collectBuiltFiles() {
  std::vector<NodeId> builtFiles;
  auto add = [&](NodeId file, const CompileOptions *compileOptions) {
    builtPaths.emplace_back(tree[file].path);
    builtFiles.push_back(file);
    builtOptions.push_back(compileOptions);
  };
  for (const ScannedUnit &scanned : state.units) {
    if (!scanned.result.hasEnteredFiles())
      continue;
    if (!classifier.isInBuildFolder(scanned.unit.source)) {
      add(scanned.unit.source, scanned.unit.compileOptions);
      continue;
    }
    // A unity source lies in the build folder, so the sources that it includes show better where
    // its flags apply.
    for (const ListId visit : *scanned.result.visits)
      if (const NodeId file = state.visit(visit).file;
          isSourceFile(tree[file].path) && classifier.kindOf(file) == FileKind::Project)
        add(file, scanned.unit.compileOptions);
  }
  for (const ScannedUnit &scanned : state.units)
    if (builtPaths.empty() && scanned.result.hasEnteredFiles())
      add(scanned.unit.source, scanned.unit.compileOptions);

  if (builtPaths.empty()) {
    const bool isC = llvm::any_of(defaultFlags.flags, [](StringRef flag) {
      return flag.starts_with("-std=") && !isCxxStandard(flag);
    });
    builtPaths.emplace_back(isC ? "/any.c" : "/any.cpp");
    const CompileOptions *compileOptions =
        llvm::expectedToStdOptional(parser.parse(makeEntry(defaultFlags, builtPaths.front().str())))
            .value_or(nullptr);
    builtOptions.push_back(
        compileOptions != nullptr
            ? compileOptions
            : llvm::cantFail(parser.parse(makeEntry({"/"}, builtPaths.front().str()))));
  }

  // Clang compares every built file with every unbuilt one, which is wasted if all have the same
  // options.
  if (llvm::all_equal(builtOptions)) {
    builtPaths.resize(1);
    builtFiles.resize(1, NoId);
  }

  // The cached choices of nearest files are valid only while the built files are the same, and the
  // same ones share their options.
  llvm::DenseMap<const CompileOptions *, uint32_t> numbers;
  ByteWriter listing;
  for (const auto [file, compileOptions] : llvm::zip(builtFiles, builtOptions)) {
    builtFlagSets.push_back(numbers.try_emplace(compileOptions, numbers.size()).first->second);
    listing.fields(file, builtFlagSets.back());
  }
  const uint64_t hash = hashOfContent(listing.bytes);
  if (std::exchange(state.builtFilesHash, hash) != hash)
    state.nearestBuilt.clear();
}

std::vector<NodeId> Planner::unreadFiles(HeaderGuesser &guesser, ModuleIndex &modules) {
  std::vector<NodeId> unread;
  auto require = [&](NodeId file) {
    // An excluded file has been read well enough if any unit entered it. A project file that no
    // compile command entered gets a unit of its own.
    const std::optional<UnitKind> best = state.bestEntryOf(file);
    const bool isCovered =
        best == UnitKind::Command || (best && classifier.kindOf(file) == FileKind::Excluded);
    if (!isCovered && planned.insert(file))
      unread.push_back(file);
  };
  if (isFirstRound)
    for (const NodeId file : listed)
      if (classifier.kindOf(file) == FileKind::Project)
        require(file);
  for (; includesSeen < state.usedIncludes.size(); ++includesSeen) {
    const ResolvedInclude &resolved = state.resolvedIncludes[state.usedIncludes[includesSeen]];
    if (resolved.target != NoId
            ? state.bestEntryOf(resolved.target) == UnitKind::Command
            : resolved.isForced() || classifier.kindOf(resolved.file) == FileKind::Outside)
      continue;
    if (resolved.target == NoId && isModuleName(tree.names()[resolved.header])) {
      llvm::for_each(modules.filesDeclaring(resolved), require);
      continue;
    }
    const NodeId target = resolved.target != NoId ? resolved.target : guesser.guess(resolved);
    if (target != NoId && classifier.kindOf(target) != FileKind::Outside)
      require(target);
  }
  std::ranges::stable_sort(unread, {}, [&](NodeId file) { return StringRef(tree[file].path); });
  return unread;
}

/// The index of a built file beside `path`, if all built files there have the same options and
/// those suit its language. Otherwise `NoId`.
uint32_t Planner::builtInSameFolder(StringRef path) {
  if (builtByFolder.empty()) {
    for (const auto [index, built] : llvm::enumerate(builtPaths)) {
      uint32_t &known = builtByFolder.try_emplace(folderOf(built), index).first->second;
      if (known != NoId && builtOptions[known] != builtOptions[index])
        known = NoId;
    }
  }
  const auto known = builtByFolder.find(folderOf(path));
  if (known == builtByFolder.end() || known->second == NoId)
    return NoId;
  const Language language = builtOptions[known->second]->driver.language;
  return languageOfFile(path).value_or(language) == language ? known->second : NoId;
}

void Planner::findNearestBuilt(ArrayRef<NodeId> files) {
  std::vector<NodeId> unknown;
  for (const NodeId file : files) {
    uint32_t &built = state.nearestBuilt.try_emplace(file, NoId).first->second;
    if (built < builtPaths.size())
      continue;
    ++state.unsavedChanges;
    // Clang's choice weighs every built file, so asking it for each file would be quadratic.
    built = builtInSameFolder(tree[file].path);
    if (built == NoId)
      unknown.push_back(file);
  }
  if (unknown.empty())
    return;
  if (!nearest)
    nearest = std::make_unique<NearestCommand>(Strings(builtPaths.begin(), builtPaths.end()),
                                               builtFlagSets);
  std::vector<uint32_t> found(unknown.size());
  parallelFor(options.jobs, unknown.size(), [&](unsigned /*worker*/, size_t index) {
    found[index] = nearest->find(tree[unknown[index]].path);
  });
  for (const auto [file, index] : llvm::zip(unknown, found))
    state.nearestBuilt[file] = index;
}

/// The options of the nearest built file, unless a `compile_flags.txt` is meant for `file`.
const CompileOptions &Planner::optionsForUnbuilt(NodeId file) {
  const uint32_t built = state.nearestBuilt[file];
  const CompileOptions *chosen = nullptr;
  if (hasOnlyFlagFile)
    if (const auto flags = llvm::expectedToOptional(parser.flagsFor(defaultFlags, tree[file].path)))
      chosen = llvm::expectedToOptional(parser.parse(makeEntry(**flags, builtPaths[built].str())))
                   .value_or(nullptr);
  return parser.forFile(chosen != nullptr ? *chosen : *builtOptions[built], tree[file].path);
}

std::vector<ScanUnit> Planner::unbuiltFiles(HeaderGuesser &guesser, ModuleIndex &modules) {
  if (isFirstRound)
    collectBuiltFiles();
  const std::vector<NodeId> files = unreadFiles(guesser, modules);
  isFirstRound = false;
  findNearestBuilt(files);

  std::vector<ScanUnit> units;
  for (const NodeId file : files) {
    const std::string &path = tree[file].path;
    const bool isExcluded = classifier.kindOf(file) == FileKind::Excluded;
    log.coverage.inferredFiles += isExcluded ? 0 : 1;
    units.push_back({file, path, &optionsForUnbuilt(file),
                     isExcluded ? UnitKind::ResolvedOnly : UnitKind::Inferred});
  }
  return units;
}

} // namespace layerlint
