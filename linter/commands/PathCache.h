#pragma once

#include "workspace/Snapshot.h"

#include <llvm/ADT/StringMap.h>

namespace layerlint {

/// Remembers what a snapshot has at each absolute path, following symlinks. Thousands of commands
/// ask about the same few folders, and each fresh answer costs a system call for every segment.
class PathCache {
public:
  explicit PathCache(const Snapshot &snapshot) : snapshot(snapshot) {}

  bool isFile(StringRef path) { return kindOf(path) == EntryKind::File; }
  bool isFolder(StringRef path) { return kindOf(path) == EntryKind::Folder; }

private:
  EntryKind kindOf(StringRef path) {
    if (const auto known = kinds.find(path); known != kinds.end())
      return known->second;
    // The snapshot reads `missing/..` as `.`, but a compiler cannot open such a path.
    bool isReachable = true;
    for (size_t at = 0; isReachable && (at = path.find("/..", at + 1)) != StringRef::npos;)
      isReachable = snapshot.kindOf(path.take_front(at)) == EntryKind::Folder;
    return kinds[path] = isReachable ? snapshot.kindOf(path) : EntryKind::Absent;
  }

  const Snapshot &snapshot;
  llvm::StringMap<EntryKind> kinds;
};

} // namespace layerlint
