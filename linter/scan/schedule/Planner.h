// Decides which units to preprocess: first the compile commands, then the files that they leave
// out.
#pragma once

#include "commands/BuildInputs.h"
#include "commands/CommandParser.h"
#include "scan/guess/HeaderGuesser.h"
#include "scan/guess/ModuleIndex.h"
#include "scan/state/ProblemLog.h"
#include "scan/state/ScanState.h"
#include "support/SparseSet.h"

namespace layerlint {

class NearestCommand;

class Planner {
public:
  /// `listed` are the project's files. `parser` makes the options of the commands that are in no
  /// database.
  Planner(ScanState &state, FileClassifier &classifier, const ScanOptions &options,
          CommandParser &parser, ArrayRef<NodeId> listed, ScanLog &log);
  ~Planner();

  /// The units for the compile commands. Fails if a database belongs to another checkout, or if
  /// every entry has to be skipped.
  Expected<std::vector<ScanUnit>> commands(ArrayRef<FlagSet> flagSets);

  /// Call this once the commands have run. Fails if a database has only generated sources, such as
  /// those of a unity build, and they include no file under the root.
  Error confirmCommandsReachProject();

  /// Units for the project files that no command has read, and for the files that only skipped
  /// lines, guesses or imports lead to. Call it again after running them, until it returns none.
  std::vector<ScanUnit> unbuiltFiles(HeaderGuesser &guesser, ModuleIndex &modules);

private:
  Error addDatabase(ParsedDatabase &database, std::vector<ScanUnit> &units);
  Error addFlagSet(const FlagSet &set, std::vector<ScanUnit> &units);
  /// `compileOptions` is null if the entry is to be skipped or has an error.
  void addEntry(ParsedEntry &entry, const CompileOptions *compileOptions,
                std::vector<ScanUnit> &units);
  void collectBuiltFiles();
  std::vector<NodeId> unreadFiles(HeaderGuesser &guesser, ModuleIndex &modules);
  uint32_t builtInSameFolder(StringRef path);
  void findNearestBuilt(ArrayRef<NodeId> files);
  const CompileOptions &optionsForUnbuilt(NodeId file);

  ScanState &state;
  SourceTree &tree;
  FileClassifier &classifier;
  const ScanOptions &options;
  ArrayRef<NodeId> listed;
  ScanLog &log;
  CommandParser &parser;

  struct GeneratedOnlyDatabase {
    std::string database, example;
    size_t firstUnit, endUnit;
  };
  std::vector<GeneratedOnlyDatabase> generatedOnlyDatabases;

  /// The flags for unbuilt files if no command has usable flags, as in a project with only headers.
  FlagSet defaultFlags;
  /// Whether all commands come from one `compile_flags.txt` and those below it.
  bool hasOnlyFlagFile = false;
  std::vector<StringRef> builtPaths;
  /// The entries for `flags` and `compile_flags.txt`, which their units refer to.
  std::deque<ParsedEntry> ownEntries;
  std::vector<const CompileOptions *> builtOptions;
  /// For each built file, a number that is equal for files with equal options.
  std::vector<uint32_t> builtFlagSets;
  /// For each folder with built files, the index of one, or `NoId` if their options differ.
  llvm::StringMap<uint32_t> builtByFolder;
  std::unique_ptr<NearestCommand> nearest;
  SparseSet planned;
  size_t includesSeen = 0;
  bool isFirstRound = true;
};

} // namespace layerlint
