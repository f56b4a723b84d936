// Decides what to preprocess: first the compile commands, then whatever they leave out.
#pragma once

#include "commands/BuildInputs.h"
#include "commands/CommandParser.h"
#include "scan/state/ProblemLog.h"
#include "scan/state/ScanState.h"
#include "support/SparseSet.h"

namespace layerlint {

class NearestCommand;

struct Database {
  std::string path;
  std::vector<DatabaseEntry> entries;
};

class Planner {
public:
  /// `listed` are the project's files.
  Planner(ScanState &state, FileClassifier &classifier, const ScanOptions &options,
          const FlagEdits &edits, ArrayRef<NodeId> listed, ScanLog &log);
  ~Planner();

  /// Fails if a database belongs to another checkout, or if every entry has to be skipped.
  Expected<std::vector<ScanUnit>> commands(std::vector<Database> databases,
                                           ArrayRef<FlagSet> flagSets);

  /// Once the commands have run: fails if a database had only generated sources, such as those of
  /// a unity build, and they led to no file under the root.
  Error confirmCommandsReachProject();

  /// The files that the units so far lead to but leave unread. Empty when there are no more.
  std::vector<ScanUnit> unbuiltFiles();

  const Strings &responseFiles() const { return profiles.responseFiles(); }

private:
  Error addDatabase(Database database, std::vector<ScanUnit> &units);
  void addFlagSet(const FlagSet &set, std::vector<ScanUnit> &units);
  void addEntry(const DatabaseEntry &entry, const std::string &path, std::vector<ScanUnit> &units);
  void collectBuiltFiles();
  std::vector<NodeId> unreadFiles();
  void findNearestBuilt(ArrayRef<NodeId> files);

  ScanState &state;
  SourceTree &tree;
  FileClassifier &classifier;
  const ScanOptions &options;
  ArrayRef<NodeId> listed;
  ScanLog &log;
  CommandParser profiles;

  struct GeneratedOnlyDatabase {
    std::string database, example;
    size_t firstUnit, endUnit;
  };
  std::vector<GeneratedOnlyDatabase> generatedOnlyDatabases;

  /// For a project in which no command has usable flags, or which has only headers.
  FlagSet defaultFlags;
  Strings builtPaths;
  std::vector<const CompileOptions *> builtProfiles;
  /// Numbers the distinct profiles.
  std::vector<uint32_t> builtFlagSets;
  std::unique_ptr<NearestCommand> nearest;
  SparseSet planned;
  size_t includesSeen = 0;
  bool isFirstRound = true;
};

} // namespace layerlint
