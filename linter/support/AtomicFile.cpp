#include "support/AtomicFile.h"

#include "support/InputError.h"
#include "support/Paths.h"
#include "support/System.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>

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

Error writeAtomically(StringRef path, ContentWriter content) {
  // LLVM replaces every % in a temporary file's path with a random character. So the file goes to
  // the nearest folder that has no % in its path.
  StringRef folder = folderOf(path);
  while (folder.contains('%'))
    folder = folderOf(folder);
  Expected<fs::TempFile> temporary = fs::TempFile::create(joinPath(folder, ".layerlint-%%%%%%%%"));
  if (!temporary)
    return cannotWrite(path, causeOf(temporary.takeError()));

  llvm::raw_fd_ostream out(temporary->FD, /*shouldClose=*/false);
  if (const std::error_code code = writeAndFlush(out, content)) {
    llvm::consumeError(temporary->discard());
    return cannotWrite(path, code.message());
  }
  if (Error error = temporary->keep(path))
    return cannotWrite(path, causeOf(std::move(error)));
  return Error::success();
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
  if (fs::real_path(path, real))
    real = path;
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
