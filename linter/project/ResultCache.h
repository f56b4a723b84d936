// Lets a run in which nothing has changed skip all of its work. The cache holds the last result,
// with every path, git answer and environment variable that the run which made it had used.
#pragma once

#include "project/Project.h"
#include "workspace/CacheSlot.h"

namespace layerlint {

class ResultCache {
public:
  /// `request` is all that the result depends on besides `options` and what is read through
  /// `snapshot()`, such as the command line.
  ResultCache(const ProjectOptions &options, std::string request);

  /// The stored result, if none of its inputs has changed.
  std::optional<std::string> lookUp() const;

  /// The work tree to run on after `lookUp` found nothing. It logs what is read through it.
  const Snapshot &snapshot() const { return disk; }

  /// Stores nothing if a file is too new for its status to prove anything. `absentPaths` are the
  /// scan's, some of which it took from its own cache without asking the snapshot.
  void store(StringRef result, ArrayRef<std::string> absentPaths) const;

private:
  const CacheSlot slot;
  const std::string root, request;
  const unsigned jobs;
  const std::shared_ptr<InputLog> log;
  const Snapshot disk;
};

} // namespace layerlint
