// From a project and its compile commands to the include graph.
#pragma once

#include "commands/BuildInputs.h"
#include "graph/Coverage.h"
#include "graph/IncludeGraph.h"

#include <functional>
#include <map>

namespace layerlint {

enum class EngineKind : uint8_t { Fast, Reference };

struct ScanOptions {
  BuildRequest build;
  Strings extraFlags;
  /// Globs.
  Strings removeFlags;
  /// By project name.
  std::function<bool(StringRef)> isExcluded = [](StringRef) { return false; };
  /// By spelling.
  std::function<bool(StringRef)> mayBeMissing = [](StringRef) { return false; };

  EngineKind engine = EngineKind::Fast;
  unsigned jobs = 1;
  /// Empty for no cache.
  std::string cacheFolder;
  /// Called from any thread, one at a time.
  std::function<void(StringRef what, size_t done, size_t total)> onProgress;
  /// Fill `ScanResult::pathsRead`.
  bool listsPathsRead = false;
  /// Fill `ScanResult::commandFiles`.
  bool listsCommandFiles = false;
};

/// How the work was done. Unlike the rest of the result, it varies with the engine and the cache.
struct ScanStatistics {
  /// Commands, and files that no command reaches.
  size_t units = 0;
  size_t reused = 0;
  /// How many units the fast engine gave up, for each reason.
  std::map<std::string, size_t> fallbacks;
  /// Why the cache was not read or not written, if so.
  Strings cacheNotes;
};

/// The project files that one compile command enters, its source first.
using CommandFiles = Strings;

struct ScanResult {
  IncludeGraph graph;
  Coverage coverage;
  ScanStatistics statistics;
  /// The files and folders whose change could change the result.
  Strings pathsRead;
  std::vector<CommandFiles> commandFiles;
};

Expected<ScanResult> scanProject(Workspace &workspace, const ScanOptions &options);

/// The version of Clang that is linked in.
StringRef clangVersion();

} // namespace layerlint
