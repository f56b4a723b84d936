// A scanner lives from one scan to the next, in memory and through the cache, so that each scan
// preprocesses only what has changed. docs/performance.md describes the cache.
#pragma once

#include "scan/Scan.h"
#include "scan/cache/ListingCache.h"
#include "scan/directives/IncludeOutline.h"
#include "workspace/CacheSlot.h"
#include "workspace/FileTable.h"

#include <future>

namespace layerlint {

/// By real path, files in which only code and comments were edited. Their lines may have moved.
using EditedFiles = llvm::StringMap<IncludeOutline>;

/// What a caller derived from a scan and had the scanner keep, such as the findings.
struct KeptResult {
  std::shared_ptr<const std::string> bytes;
  EditedFiles editedFiles;
};

/// For one thread. Each call takes the revision to work on, which may differ from call to call.
class Scanner {
public:
  /// Starts to load the cache and to compare it with the disk, on other threads. Scanners with
  /// another `cacheKey` have other cache files.
  Scanner(const ScanOptions &options, StringRef cacheKey);
  ~Scanner();

  /// All that results depend on. A snapshot that a kept result is read from has to record in it.
  const std::shared_ptr<FileTable> &table();
  /// Says that these files or folders have changed on the disk.
  void markChanged(ArrayRef<std::string> paths);
  /// Finds out for itself what has changed on the disk.
  void markAllChanged();

  /// Preprocesses the compile commands in `inputs`, and then the project's files that they leave
  /// out. Fails only if the build inputs are unusable. All other trouble is in the coverage.
  Expected<ScanResult> scan(const Workspace &workspace, const BuildInputs &inputs,
                            const ScanOptions &options);

  /// Keeps a result of the last `scan` or `recall` until an input changes. `key` is all that it
  /// depends on and that the table lacks.
  void keep(std::string key, std::string bytes);
  /// The result that was kept under `key`, if at most code and comments have changed since. This
  /// loads no state of the scan, so it costs little more than a look at each file's status.
  std::optional<KeptResult> recall(const Workspace &workspace, StringRef key);
  /// Stores the table and the kept result, unless redoing the changes is quicker than that.
  void save();
  /// Whether `save` would do so.
  bool isSaveDue() const;

private:
  void load();
  NodeChanges update(const Workspace &workspace);
  void dropKeptResult();
  void dropListing();
  void dropState();
  void askGitAgain();
  Error resumeState(const Workspace &workspace,
                    const std::shared_future<const ProjectFiles &> &listing);
  Error saveScan(const ScanStatistics &statistics, bool wasLoaded, bool listsReads);
  Error saveState();
  Error saveTable();

  const unsigned jobs;
  const std::optional<CacheSlot> tableSlot, stateSlot;
  std::shared_ptr<FileTable> files = std::make_shared<FileTable>();
  /// Null until a scan needs it.
  std::unique_ptr<ScanState> state;
  /// Identifies the stored state that belongs to `files`. 0 if there is none.
  uint64_t storedStateId = 0;
  /// The encoded `Journal` of that state. May be null.
  std::shared_ptr<const std::string> journal;
  /// Why there is no stored state.
  std::string whyNoState = "there was no cache";
  /// What has changed since `state` was brought up to date, and since the stored state was.
  NodeChanges sinceScan, sinceSave;
  ListingCache listings;

  std::string keptKey;
  std::shared_ptr<const std::string> keptBytes;
  /// The files whose code was edited since `keptBytes` were made.
  EditedFiles editedFiles;
  bool isKeptResultStored = false;
  bool hasAskedGit = false;
  /// Last, so that the destructor waits for it first.
  std::future<void> loading;
};

/// One scan, by a scanner of its own.
Expected<ScanResult> scanProject(const Workspace &workspace, const BuildInputs &inputs,
                                 const ScanOptions &options);

} // namespace layerlint
