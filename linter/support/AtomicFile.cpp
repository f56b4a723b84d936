#include "support/AtomicFile.h"

#include "support/InputError.h"
#include "support/Paths.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/raw_ostream.h>

namespace layerlint {
namespace {

namespace fs = llvm::sys::fs;

Error cannotWrite(StringRef path, const Twine &reason) {
  return errorAt({path.str()}, "cannot be written: " + reason);
}

std::error_code fill(llvm::raw_fd_ostream &out, StringRef content) {
  out << content;
  out.flush();
  const std::error_code code = out.error();
  out.clear_error();
  return code;
}

} // namespace

Error writeAtomically(StringRef path, StringRef content) {
  // LLVM replaces every % in the model, so the name is only free of surprises in a folder without
  // one; elsewhere the temporary goes to the nearest folder above that has none.
  StringRef folder = folderOf(path);
  while (folder.contains('%'))
    folder = folderOf(folder);
  Expected<fs::TempFile> temporary = fs::TempFile::create(joinPath(folder, ".layerlint-%%%%%%%%"));
  if (!temporary)
    return cannotWrite(path, causeOf(temporary.takeError()));

  llvm::raw_fd_ostream out(temporary->FD, /*shouldClose=*/false);
  if (const std::error_code code = fill(out, content)) {
    llvm::consumeError(temporary->discard());
    return cannotWrite(path, code.message());
  }
  if (Error error = temporary->keep(path))
    return cannotWrite(path, causeOf(std::move(error)));
  return Error::success();
}

Error writeOutput(StringRef path, StringRef content) {
  fs::file_status status;
  if (!fs::status(path, status) && !fs::is_regular_file(status)) {
    std::error_code code;
    llvm::raw_fd_ostream out(path, code);
    if (!code)
      code = fill(out, content);
    return code ? cannotWrite(path, code.message()) : Error::success();
  }
  const std::string real = realPath(path);
  if (const std::error_code code = fs::create_directories(folderOf(real)))
    return cannotWrite(path, code.message());
  return writeAtomically(real, content);
}

} // namespace layerlint
