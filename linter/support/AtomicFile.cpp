#include "support/AtomicFile.h"

#include "support/InputError.h"
#include "support/Paths.h"
#include "support/System.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Signals.h>

#include <atomic>

namespace layerlint {
namespace {

namespace fs = llvm::sys::fs;

Error cannotWrite(StringRef path, const Twine &reason) {
  return errorAt({path.str()}, "cannot be written: " + reason);
}

} // namespace

std::error_code writeAndFlush(llvm::raw_fd_ostream &out, ContentWriter content) {
  content(out);
  out.flush();
  const std::error_code code = out.error();
  out.clear_error();
  return code;
}

Expected<PendingFile> PendingFile::create(StringRef path, ContentWriter content) {
  // LLVM replaces every % in a temporary file's path with a random character. So the file goes to
  // the nearest folder that has no % in its path.
  StringRef folder = folderOf(path);
  while (folder.contains('%') && hasParent(folder))
    folder = folderOf(folder);
  int descriptor = -1;
  llvm::SmallString<256> temporary;
  if (const std::error_code code =
          fs::createUniqueFile(joinPath(folder, ".layerlint-%%%%%%%%"), descriptor, temporary))
    return cannotWrite(path, code.message());
  // LLVM searches a list of every file that it was ever told of, which would make writing a whole
  // tree quadratic. Only `fix` writes so many files, and it ignores interrupts meanwhile.
  constexpr unsigned MostRemovedOnSignal = 256;
  static std::atomic<size_t> created = 0;
  if (created++ < MostRemovedOnSignal)
    llvm::sys::RemoveFileOnSignal(temporary);
  PendingFile pending(path, temporary);

  llvm::raw_fd_ostream out(descriptor, /*shouldClose=*/true);
  sys::copyPermissions(path, descriptor);
  if (const std::error_code code = writeAndFlush(out, [&](llvm::raw_ostream &stream) {
        content(stream);
        out.close();
      }))
    return cannotWrite(path, code.message());
  return pending;
}

Expected<PendingFile> PendingFile::create(StringRef path, StringRef text) {
  return create(path, [&](llvm::raw_ostream &out) { out << text; });
}

PendingFile::~PendingFile() {
  if (temporary.empty())
    return;
  std::ignore = fs::remove(temporary);
  llvm::sys::DontRemoveFileOnSignal(temporary);
}

Error PendingFile::commit() {
  if (const std::error_code code = sys::replaceFile(path, temporary))
    return cannotWrite(path, code.message());
  llvm::sys::DontRemoveFileOnSignal(std::exchange(temporary, {}));
  return Error::success();
}

Error writeAtomically(StringRef path, ContentWriter content) {
  Expected<PendingFile> pending = PendingFile::create(path, content);
  return pending ? pending->commit() : pending.takeError();
}

Error writeOutput(StringRef path, ContentWriter content) {
  // Replacing the file behind /dev/stdout would lose the log that standard output is appended to.
  if (const std::optional<int> descriptor = sys::standardStreamAt(path)) {
    llvm::raw_fd_ostream out(*descriptor, /*shouldClose=*/false);
    const std::error_code code = writeAndFlush(out, content);
    return code ? cannotWrite(path, code.message()) : Error::success();
  }
  fs::file_status status;
  if (!fs::status(path, status) && !fs::is_regular_file(status)) {
    std::error_code code;
    llvm::raw_fd_ostream out(path, code);
    if (!code)
      code = writeAndFlush(out, content);
    return code ? cannotWrite(path, code.message()) : Error::success();
  }
  llvm::SmallString<256> real;
  real = internalPath(fs::real_path(path, real) ? path : real.str());
  if (const std::error_code code = fs::create_directories(folderOf(real)))
    return cannotWrite(path, code.message());
  return writeAtomically(real, content);
}

Error writeAtomically(StringRef path, StringRef text) {
  return writeAtomically(path, [&](llvm::raw_ostream &out) { out << text; });
}

Error writeOutput(StringRef path, StringRef text) {
  return writeOutput(path, [&](llvm::raw_ostream &out) { out << text; });
}

} // namespace layerlint
