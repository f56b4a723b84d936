// The core that every command sits on: open a revision of a project, and get its include graph and
// its findings. Nothing here prints, or knows of a command line.
#pragma once

#include "checks/Runner.h"
#include "scan/Scanner.h"
#include "workspace/Revisions.h"

namespace layerlint {

inline constexpr StringRef BaselineName = ".layerlint-baseline.yaml";

/// Which project to open, and how to work on it. Paths are absolute.
struct ProjectOptions {
  /// A real path.
  std::string root;
  /// Empty if there is none.
  std::string config;
  /// Compile databases or their folders, in place of the config's `build` and `flags`.
  Strings builds;
  /// Refuse a project that has no config, or no rule.
  bool needsRules = true;
  /// Make a missing compile database a problem of the scan instead of an error.
  bool allowsMissingBuild = false;
  /// Scan the commands and files that `exclude` names too, for a caller that must not break them.
  bool scansExcluded = false;
  /// Hears the spelling of each header that a project file names and that is not found.
  std::function<void(StringRef)> onMissingHeader;
  /// The config supplies the flags and the patterns, so what is set of those here is ignored.
  ScanOptions scan;
};

/// All that the rules say of a project, before the baseline is applied.
struct Analysis {
  ScanResult scan;
  RuleResults results;
  /// The warnings about baseline entries that are no longer needed, if `hasStaleEntries` says that
  /// they were searched for. The search needs the whole graph, so `check` has them kept too.
  std::vector<Finding> staleEntries;
  bool hasStaleEntries = false;
};

/// For each real path, the text that an editor has not saved yet.
using UnsavedFiles = llvm::StringMap<std::string>;

/// The work tree, with `unsaved` laid over it.
Revision revisionWith(const UnsavedFiles &unsaved);

/// Starts to load the cache of a project, which can go on while the caller asks git for a revision.
std::shared_ptr<Scanner> makeScanner(const ProjectOptions &options);

/// One revision of a project, with its config read and its compile commands located. It and the
/// projects that `withRevision` makes of it share one scanner, so each analysis preprocesses only
/// what differs from the last. For one thread.
class Project {
public:
  /// Reports every fault of the config at once. If there are any, `findMoreFaults` gets what could
  /// be read, and its errors are reported with them.
  static Expected<std::unique_ptr<Project>>
  open(ProjectOptions options, Revision revision = {},
       llvm::function_ref<Error(const Project &)> findMoreFaults = nullptr,
       std::shared_ptr<Scanner> scanner = nullptr);

  /// The same project with other files, such as a copy of `snapshot()` that has been edited. It
  /// does not write the cache.
  Expected<std::unique_ptr<Project>> withRevision(Revision other) const;

  /// Moves on to the work tree as it is now, with `unsaved` laid over it. `changedPaths` are the
  /// files and folders that have changed on the disk since the last update. After an error, such as
  /// a broken config, nothing but another update may be called. From the first update on, the cache
  /// is not written.
  Error update(ArrayRef<std::string> changedPaths, const UnsavedFiles &unsaved = {});
  /// Has the next update find the changes on the disk that nobody has reported.
  void lookAtDisk();

  const ProjectOptions &options() const { return settings; }
  const Revision &revision() const { return opened; }
  const Workspace &workspace() const { return *files; }
  const Snapshot &snapshot() const { return files->snapshot(); }
  const Config &config() const { return configuration; }
  const BuildInputs &buildInputs() const { return build; }
  /// The top of git's work tree, or else the root.
  const std::string &repositoryFolder() const;
  /// Where the baseline is, or would be.
  std::string baselinePath() const;

  /// `listsReads` fills `ScanResult::reads`, whatever the options say.
  Expected<ScanResult> scan(bool listsReads = false) const;
  /// `recordsParticipants` fills `Finding::participants`.
  Expected<RuleResults> judge(const ScanResult &scanned, bool recordsParticipants = false) const;
  /// `judge` with only the rules that `isWanted` accepts.
  Expected<RuleResults> judgeOnly(const ScanResult &scanned,
                                  llvm::function_ref<bool(const Rule &)> isWanted) const;
  /// `scan`, then `judge`.
  Expected<Analysis> analyze(bool recordsParticipants = false) const;

  /// The last result of `findings`, in this run or a saved one, if at most code and comments have
  /// changed since. The findings have moved to their new lines, and the graph is partial.
  std::optional<Analysis> keptFindings() const;
  /// `keptFindings`, or else `analyze` with participants.
  Expected<Analysis> findings() const;
  /// Has the next call of `findings` start from `analysis`, which is this revision's.
  void keep(const Analysis &analysis) const;
  /// Writes what is kept to the cache. Call it before another revision is analysed.
  void save() const;

  /// For a caller that holds on to this revision's analysis itself, in place of `keep`.
  void noteAnalysisIsHeld() const;
  /// Carries that analysis over the updates since, with the findings `taken` from it, if at most
  /// code and comments have changed. Otherwise it returns false, and both have to be made anew.
  bool refresh(Analysis &held, std::vector<Finding> &taken) const;

  /// The existing files and folders whose change could change the result, for a build system.
  Strings pathsRead(const Coverage &coverage) const;

private:
  Project(ProjectOptions options, std::shared_ptr<Scanner> scanner)
      : settings(std::move(options)), scanner(std::move(scanner)) {}

  Error load(Revision revision,
             llvm::function_ref<Error(const Project &)> findMoreFaults = nullptr);
  bool takeEdits(const UnsavedFiles &unsaved);
  std::string keyOfFindings() const;
  Error loadConfig();
  Error locateBuild();
  Error hideExtraFiles();

  ProjectOptions settings;
  const std::shared_ptr<Scanner> scanner;
  Revision opened;
  std::unique_ptr<Workspace> files;
  Config configuration;
  BuildInputs build;
  /// What the scan's coverage has to say about the way that the project was opened.
  std::vector<Problem> problems, notes;
  /// The last update succeeded, and nothing is known to have changed on the disk since.
  bool isCurrent = false;
};

struct AnalyzedProject {
  std::unique_ptr<Project> project;
  Analysis analysis;
};

/// Opens and analyses the work tree.
Expected<AnalyzedProject> analyzeProject(const ProjectOptions &options);

} // namespace layerlint
