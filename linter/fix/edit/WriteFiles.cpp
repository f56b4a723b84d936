#include "fix/edit/FileChange.h"

#include "support/AtomicFile.h"
#include "support/InputError.h"
#include "support/Limits.h"
#include "support/Words.h"
#include "workspace/Snapshot.h"

#include <llvm/Support/FileSystem.h>

namespace layerlint {
namespace {

namespace fs = llvm::sys::fs;

constexpr StringRef NothingWritten = "no file was changed";

/// Says why the file is not as it was when the change was planned. Empty if it is.
std::string conflictOf(const FileChange &change) {
  std::string now;
  if (Error error = Snapshot().readInto(change.path, limits::SourceBytes, now))
    return causeOf(std::move(error));
  return now != change.before ? "has changed since it was read" : obstacleToWriting(change.path);
}

/// Puts back the old content, and returns the help for the error that made this necessary.
std::string undo(ArrayRef<FileChange> written) {
  Strings stillChanged;
  for (const FileChange &change : written) {
    Expected<PendingFile> original = PendingFile::create(change.path, change.before);
    if (llvm::errorToBool(original ? original->commit() : original.takeError()))
      stillChanged.push_back(change.path);
  }
  return stillChanged.empty() ? NothingWritten.str()
                              : "only these files were changed: " + listed(stillChanged);
}

} // namespace

std::string obstacleToWriting(StringRef path) {
  fs::file_status status;
  if (const std::error_code code = fs::status(path, status))
    return "cannot be read: " + code.message();
  // The permission bits count too, because root may write to any file.
  if ((status.permissions() & fs::all_write) == 0 || !fs::can_write(path))
    return "is read-only";
  return status.getLinkCount() > 1 ? "has several hard links, which writing would separate" : "";
}

Error writeAllOrNone(ArrayRef<FileChange> changes) {
  std::vector<PendingFile> pending;
  for (const FileChange &change : changes) {
    Expected<PendingFile> file = PendingFile::create(change.path, change.after);
    if (!file)
      return errorAt({change.path}, causeOf(file.takeError()), NothingWritten);
    pending.push_back(std::move(*file));
  }
  for (const FileChange &change : changes)
    if (const std::string conflict = conflictOf(change); !conflict.empty())
      return errorAt({change.path}, conflict, NothingWritten);

  for (const auto [index, file] : llvm::enumerate(pending))
    if (Error error = file.commit())
      return errorAt({changes[index].path}, causeOf(std::move(error)),
                     undo(changes.take_front(index)));
  return Error::success();
}

} // namespace layerlint
