// `init` without its output: writes a first config for a project, and a baseline of what breaks it.
#pragma once

#include "init/Starter.h"
#include "project/Project.h"

#include <map>

namespace layerlint {

struct InitResult {
  Starter starter;
  Strings ruleIds;
  /// If the scan was incomplete, no baseline was written.
  Coverage coverage;
  std::string baselinePath;
  size_t knownFindings = 0;
  /// Why something that the project has was left out of the config.
  Strings omissions;
  /// Includes in code that this build leaves out, which it cannot follow. Those that the config
  /// provides for, as their names fit project files, are counted by top folder.
  std::map<std::string, size_t> linesMatchedByName;
  size_t unfollowedLines = 0;
  /// The build is CMake's, but was configured without the script that records its targets.
  bool couldUseTargets = false;
};

/// `options.config` is the file to write. Overwrites neither it nor a baseline.
Expected<InitResult> initProject(const ProjectOptions &options);

} // namespace layerlint
