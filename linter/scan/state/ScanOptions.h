// The settings of a scan, and its report on how the work was done.
#pragma once

#include "support/Basics.h"

#include <functional>
#include <map>

namespace layerlint {

enum class EngineKind : uint8_t { Fast, Reference };

struct ScanOptions {
  /// The config's `flags`. Unbuilt files get them if no compile command has flags to lend.
  Strings defaultFlags;
  /// Flags to add to every command.
  Strings extraFlags;
  /// Globs for the flags to remove from every command.
  Strings removeFlags;
  /// Whether the config's `exclude` selects the file with this project name.
  std::function<bool(StringRef)> isExcluded = [](StringRef) { return false; };
  /// Whether the config's `allow_missing` selects the header with this spelling.
  std::function<bool(StringRef)> mayBeMissing = [](StringRef) { return false; };
  /// All that the settings above depend on and that the table of files lacks. A scan with the key
  /// of the one before may edit that one's graph. With an empty key it never does.
  std::string key;

  EngineKind engine = EngineKind::Fast;
  unsigned jobs = 1;
  /// Where the cache is kept. Empty for no cache.
  std::string cacheFolder;
  /// Use the cache but leave it as it is, so that a scan of another revision or of in-memory edits
  /// does not evict the work tree's results.
  bool isCacheReadOnly = false;
  /// Mapping is quicker than reading, but ends the process if the file is cut short meanwhile.
  bool mapsCache = true;
  /// Called after each unit that is preprocessed, from any thread but never from two at once.
  std::function<void(StringRef what, size_t done, size_t total)> onProgress;
  /// Fill `ScanResult::reads`.
  bool listsReads = false;
  /// Fill `ScanResult::commandFiles`.
  bool listsCommandFiles = false;
};

/// How the work was done. Unlike the rest of a scan's result, it varies with the engine and the
/// cache.
struct ScanStatistics {
  /// The number of compile commands, plus the files that no command reaches.
  size_t units = 0;
  /// How many of those units did not have to be preprocessed again.
  size_t reused = 0;
  /// The graph of the last scan was edited, and not assembled anew.
  bool hasEditedGraph = false;
  /// For each reason, how many units fell back from the fast engine to the reference engine.
  std::map<std::string, size_t> fallbacks;
  /// Why the cache was not read or not written, if so.
  Strings cacheNotes;
};

} // namespace layerlint
