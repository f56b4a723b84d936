// From a project and its compile commands to the include graph.
#pragma once

#include "commands/BuildInputs.h"
#include "commands/CompileOptions.h"
#include "graph/Coverage.h"
#include "graph/IncludeGraph.h"
#include "scan/state/ScanOptions.h"

namespace layerlint {

/// A path that a scan looked at, and what it found there.
struct PathDependency {
  std::string path;
  Entry entry;
  /// If false, only `entry.kind` matters: the file was not read, or the folder was not listed.
  bool dependsOnContent = false;
};

/// The project files that one compile command enters, its source first.
using CommandFiles = Strings;

struct ScanResult {
  IncludeGraph graph;
  Coverage coverage;
  ScanStatistics statistics;
  /// The options that each unit was preprocessed with, indexed by `TranslationUnit::options`.
  std::vector<CompileOptions> unitOptions;
  /// The existing files and folders whose change could change the result, for a build system.
  Strings pathsRead;
  /// Every path that preprocessing looked at, absent ones too. The graph also depends on the build
  /// inputs, on the response files in `pathsRead`, and on `Workspace::list` and `nameOf`.
  std::vector<PathDependency> dependencies;
  std::vector<CommandFiles> commandFiles;
};

/// Preprocesses the compile commands in `inputs`, and then the project's files that they leave out.
/// Fails only if the build inputs are unusable. All other trouble is in `ScanResult::coverage`.
Expected<ScanResult> scanProject(const Workspace &workspace, const BuildInputs &inputs,
                                 const ScanOptions &options);

/// The version of Clang that is linked in.
StringRef clangVersion();

} // namespace layerlint
