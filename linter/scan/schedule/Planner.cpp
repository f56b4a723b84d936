#include "scan/schedule/Planner.h"

#include "commands/NearestCommand.h"
#include "support/Parallel.h"
#include "support/Paths.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

namespace layerlint {
namespace {

Error foreignDatabase(StringRef database, StringRef root, StringRef example) {
  return errorAt({database.str()},
                 "no entry of this compile database lies under " + root + "; the first is " +
                     example,
                 "if the checkout was moved or copied, configure the build again; if the sources "
                 "are elsewhere, pass --root");
}

} // namespace

Planner::Planner(ScanState &state, FileClassifier &classifier, const ScanOptions &options,
                 const FlagEdits &edits, ArrayRef<NodeId> listed, ScanLog &log)
    : state(state), tree(state.tree), classifier(classifier), options(options), listed(listed),
      log(log), profiles(tree.workspace(), edits),
      defaultFlags{tree.workspace().root(), options.defaultFlags} {}

Planner::~Planner() = default;

void Planner::addEntry(const DatabaseEntry &entry, const std::string &path,
                       std::vector<ScanUnit> &units) {
  ++log.coverage.commands;
  const NodeId source = tree.findFile(path);
  if (source == NoId) {
    ++log.coverage.skipped;
    log.notes.add({.file = tree.workspace().nameOf(tidyPath(path)).value_or(path),
                   .cause = "a command was skipped because its source does not exist",
                   .help = "configure the build again, or build it if the source is generated",
                   .unit = "command"});
    return;
  }
  // A build folder's sources count as excluded, but a unity build has no others.
  if (classifier.kindOf(source) == FileKind::Excluded && !classifier.isInBuildFolder(source)) {
    ++log.coverage.excluded;
    return;
  }
  ScanUnit unit{.source = source, .path = path, .folder = entry.folder, .output = entry.output};
  Expected<const CompileOptions *> profile = profiles.parse(entry);
  if (!profile) {
    ++log.coverage.failed;
    log.problems.add({.file = classifier.nameOf(source),
                      .cause = "a compile command failed: " + causeOf(profile.takeError()),
                      .help = "build the project first, or drop the file with `remove_flags`",
                      .unit = "command"});
  } else if (*profile == nullptr) {
    ++log.coverage.skipped;
  } else {
    unit.profile = *profile;
    units.push_back(std::move(unit));
  }
}

Error Planner::addDatabase(Database database, std::vector<ScanUnit> &units) {
  for (const DatabaseEntry &entry : database.entries)
    profiles.recordPrecompiledHeader(entry);

  const Workspace &workspace = tree.workspace();
  const size_t firstUnit = units.size();
  const std::string example = profiles.sourceOf(database.entries.front());
  bool hasProjectSource = false, hasGeneratedSource = false;
  for (const DatabaseEntry &entry : database.entries) {
    const std::string path = profiles.sourceOf(entry);
    if (!hasProjectSource) {
      const std::optional<std::string> name = workspace.nameOf(realPath(path));
      const bool isGenerated = name && StringRef(*name).starts_with(BuildPrefix);
      hasGeneratedSource = hasGeneratedSource || isGenerated;
      hasProjectSource = name && !isGenerated;
    }
    addEntry(entry, path, units);
  }
  if (!hasProjectSource && !hasGeneratedSource)
    return foreignDatabase(database.path, workspace.root(), example);
  if (!hasProjectSource)
    generatedOnlyDatabases.push_back({database.path, example, firstUnit, units.size()});
  return Error::success();
}

void Planner::addFlagSet(const FlagSet &set, std::vector<ScanUnit> &units) {
  defaultFlags = set;
  for (const NodeId file : listed) {
    const std::string &path = tree[file].path;
    if (isSourceFile(path) && classifier.kindOf(file) == FileKind::Project)
      addEntry(makeEntry(set, path), path, units);
  }
}

Expected<std::vector<ScanUnit>> Planner::commands(std::vector<Database> databases,
                                                  ArrayRef<FlagSet> flagSets) {
  std::vector<ScanUnit> units;
  const std::string firstDatabase = databases.empty() ? "" : databases.front().path;
  for (Database &database : databases)
    if (Error error = addDatabase(std::move(database), units))
      return error;
  if (!databases.empty() && flagSets.empty() && log.coverage.skipped == log.coverage.commands)
    return errorAt({firstDatabase},
                   "no entry of this compile database is for a C or C++ file that exists",
                   "configure the build again, or build it if the sources are generated");
  for (const FlagSet &set : flagSets)
    addFlagSet(set, units);
  return units;
}

Error Planner::confirmCommandsReachProject() {
  auto isUnderRoot = [&](NodeId file) {
    return classifier.kindOf(file) != FileKind::Outside && !classifier.isInBuildFolder(file);
  };
  for (const GeneratedOnlyDatabase &database : generatedOnlyDatabases) {
    const bool reaches =
        llvm::any_of(llvm::seq(database.firstUnit, database.endUnit), [&](size_t i) {
          return llvm::any_of(state.units[i].result.entered, isUnderRoot);
        });
    if (!reaches)
      return foreignDatabase(database.database, tree.workspace().root(), database.example);
  }
  return Error::success();
}

void Planner::collectBuiltFiles() {
  auto add = [&](NodeId file, const CompileOptions *profile) {
    builtPaths.push_back(tree[file].path);
    builtProfiles.push_back(profile);
  };
  for (const ScannedUnit &scanned : state.units) {
    if (scanned.result.entered.empty())
      continue;
    if (!classifier.isInBuildFolder(scanned.unit.source)) {
      add(scanned.unit.source, scanned.unit.profile);
      continue;
    }
    // The members of a unity source say far more about where its flags apply than its own path.
    for (const NodeId file : scanned.result.entered)
      if (isSourceFile(tree[file].path) && classifier.kindOf(file) == FileKind::Project)
        add(file, scanned.unit.profile);
  }
  for (const ScannedUnit &scanned : state.units)
    if (builtPaths.empty() && !scanned.result.entered.empty())
      add(scanned.unit.source, scanned.unit.profile);

  if (builtPaths.empty()) {
    const bool isC = llvm::any_of(defaultFlags.flags, [](StringRef flag) {
      return flag.starts_with("-std=") && !isCxxStandard(flag);
    });
    builtPaths.emplace_back(isC ? "/any.c" : "/any.cpp");
    const CompileOptions *profile =
        llvm::expectedToStdOptional(profiles.parse(makeEntry(defaultFlags, builtPaths.front())))
            .value_or(nullptr);
    builtProfiles.push_back(
        profile != nullptr ? profile
                           : llvm::cantFail(profiles.parse(makeEntry({"/"}, builtPaths.front()))));
  }

  // Clang weighs every built file for every unbuilt one, which is wasted if there is no choice.
  if (llvm::all_equal(builtProfiles))
    builtPaths.resize(1);

  // The choices that the cache remembers also rest on which files have the same flags.
  llvm::DenseMap<const CompileOptions *, uint32_t> numbers;
  std::string listing;
  for (const auto [path, profile] : llvm::zip(builtPaths, builtProfiles)) {
    builtFlagSets.push_back(numbers.try_emplace(profile, numbers.size()).first->second);
    listing += path + "\n" + std::to_string(builtFlagSets.back()) + "\n";
  }
  const uint64_t hash = llvm::xxh3_64bits(listing);
  if (std::exchange(state.builtFilesHash, hash) != hash)
    state.nearestBuilt.clear();
}

std::vector<NodeId> Planner::unreadFiles() {
  std::vector<NodeId> unread;
  auto require = [&](NodeId file) {
    // An excluded file is never scanned alone, so any unit that enters it covers it. Any other
    // needs a real command, or gets one of its own.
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
    const NodeId target = state.resolvedIncludes[state.usedIncludes[includesSeen]].target;
    if (target != NoId && classifier.kindOf(target) != FileKind::Outside)
      require(target);
  }
  std::ranges::stable_sort(unread, {}, [&](NodeId file) { return StringRef(tree[file].path); });
  return unread;
}

void Planner::findNearestBuilt(ArrayRef<NodeId> files) {
  std::vector<NodeId> unknown;
  llvm::copy_if(files, std::back_inserter(unknown), [&](NodeId file) {
    const auto known = state.nearestBuilt.find(file);
    return known == state.nearestBuilt.end() || known->second >= builtPaths.size();
  });
  if (unknown.empty())
    return;
  if (!nearest)
    nearest = std::make_unique<NearestCommand>(builtPaths, builtFlagSets);
  std::vector<uint32_t> found(unknown.size());
  parallelFor(options.jobs, unknown.size(), [&](unsigned /*worker*/, size_t index) {
    found[index] = nearest->find(tree[unknown[index]].path);
  });
  for (const auto [file, index] : llvm::zip(unknown, found))
    state.nearestBuilt[file] = index;
  state.hasUnsavedChanges = true;
}

std::vector<ScanUnit> Planner::unbuiltFiles() {
  if (isFirstRound)
    collectBuiltFiles();
  const std::vector<NodeId> files = unreadFiles();
  isFirstRound = false;
  findNearestBuilt(files);

  std::vector<ScanUnit> units;
  for (const NodeId file : files) {
    const std::string &path = tree[file].path;
    const bool isExcluded = classifier.kindOf(file) == FileKind::Excluded;
    log.coverage.inferredFiles += isExcluded ? 0 : 1;
    units.push_back({file, path, &profiles.forFile(*builtProfiles[state.nearestBuilt[file]], path),
                     isExcluded ? UnitKind::ResolvedOnly : UnitKind::Inferred});
  }
  return units;
}

} // namespace layerlint
