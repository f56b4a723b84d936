// What every command starts with: the project's root, its config, and its graph.
#pragma once

#include "checks/Runner.h"
#include "cli/Terminal.h"
#include "config/BaselineFile.h"

namespace layerlint {

/// Where a project lies, before anything of it is read.
struct ProjectPaths {
  std::string currentFolder;
  std::string root;
  /// Empty if there is none.
  std::string config;
};

/// The config is the named one, or else the nearest from `--root` or the current folder upwards.
Expected<ProjectPaths> locateProject(const Arguments &arguments, const std::string &currentFolder);

class Invocation {
public:
  Invocation(const Arguments &arguments, Terminal &terminal, ProjectPaths found);

  const Arguments &arguments;
  Terminal &terminal;
  const ProjectPaths location;
  Workspace workspace;
  Config config;

  /// Reads the config if there is one. On a fault, also adds those that only the project's files
  /// reveal, so that one run reports them all.
  void loadConfig(bool needsRules, ErrorList &errors);

  BuildRequest buildRequest() const;
  /// `onMissing` hears the spelling of each header that a project file names and that is not found.
  Expected<ScanResult> scan(llvm::function_ref<void(StringRef)> onMissing = nullptr);
  Expected<Judgement> judge(const ScanResult &scanned, llvm::BitVector changed = {}) const;

  /// Tells on standard error why a scan is incomplete.
  void explainCoverage(const Coverage &coverage) const;

  Folders folders() const;
  /// A path from the command line, made absolute.
  std::string fromHere(StringRef path) const;
  /// An absolute path, as messages show it.
  std::string shown(StringRef path) const;
  /// Where the baseline is, or would be.
  std::string baselinePath() const;
  /// Empty if there is none, unless the config names one.
  Expected<Baseline> loadBaseline() const;

private:
  void remarkOn(const ScanStatistics &statistics) const;
};

} // namespace layerlint
