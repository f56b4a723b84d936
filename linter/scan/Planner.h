// Decides what to preprocess: first the compile commands, then whatever they leave out.
#pragma once

#include "commands/ProfileMaker.h"
#include "scan/ProblemLog.h"
#include "scan/ScanState.h"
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
  Planner(ScanState &state, FileRoles &roles, const ScanOptions &options, const FlagEdits &edits,
          ArrayRef<NodeId> listed, ScanLog &log);
  ~Planner();

  /// Fails if a database belongs to another checkout, or if every entry has to be skipped.
  Expected<std::vector<Unit>> commands(std::vector<Database> databases, ArrayRef<FlagSet> flagSets);

  /// Once the commands have run: fails if a database had only generated sources, such as those of
  /// a unity build, and they led to no file under the root.
  Error confirmCommandsReachProject();

  /// The files that the units so far lead to but leave unread. Empty when there are no more.
  std::vector<Unit> leftovers();

  const Strings &responseFiles() const { return profiles.responseFiles(); }

private:
  Error addDatabase(Database database, std::vector<Unit> &units);
  void addFlagSet(const FlagSet &set, std::vector<Unit> &units);
  void addEntry(DatabaseEntry entry, const std::string &path, std::vector<Unit> &units);
  void collectBuiltFiles();
  std::vector<NodeId> unreadFiles();
  void findNearestBuilt(ArrayRef<NodeId> files);

  ScanState &state;
  SourceTree &tree;
  FileRoles &roles;
  const ScanOptions &options;
  ArrayRef<NodeId> listed;
  ScanLog &log;
  ProfileMaker profiles;

  struct Suspect {
    std::string database, example;
    size_t firstUnit, endUnit;
  };
  std::vector<Suspect> suspects;

  /// For a project in which no command has usable flags, or which has only headers.
  FlagSet lastResort;
  Strings builtPaths;
  std::vector<const Profile *> builtProfiles;
  /// Numbers the distinct profiles.
  std::vector<uint32_t> builtFlagSets;
  std::unique_ptr<NearestCommand> nearest;
  SparseSet planned;
  size_t inclusionsSeen = 0;
  bool isFirstRound = true;
};

} // namespace layerlint
