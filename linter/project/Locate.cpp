#include "project/Locate.h"

#include "support/Paths.h"
#include "support/Words.h"

namespace layerlint {
namespace {

std::string nearestConfig(const Snapshot &disk, StringRef folder) {
  for (;; folder = folderOf(folder)) {
    if (std::string path = joinPath(folder, ConfigName); disk.kindAt(path) != EntryKind::Absent)
      return path;
    if (!hasParent(folder))
      return "";
  }
}

} // namespace

Error locateProject(const ProjectHints &hints, ProjectOptions &options) {
  const Snapshot disk;
  const std::string start = disk.realPath(joinPath(hints.currentFolder, hints.root.value_or("")));
  if (hints.root && disk.kindOf(start) != EntryKind::Folder)
    return failure("--root: " + inQuotes(*hints.root) + " is not a folder");

  if (hints.config) {
    // A config that is a symlink to a shared file still marks the folder where the link is.
    const std::string path = joinPath(hints.currentFolder, *hints.config);
    options.config = joinPath(disk.realPath(folderOf(path)), baseName(path));
  } else if (hints.isNew) {
    options.config = joinPath(start, ConfigName);
  } else if (options.config = nearestConfig(disk, hints.currentFolder); options.config.empty()) {
    options.config = nearestConfig(disk, start);
  }
  options.root = hints.root || options.config.empty() ? start : folderOf(options.config).str();
  return Error::success();
}

} // namespace layerlint
