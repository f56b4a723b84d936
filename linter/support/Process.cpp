#include "support/Process.h"

#include "support/InputError.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>

#include <array>

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it.

namespace layerlint {
namespace {

std::string contentOf(StringRef path) {
  auto buffer = llvm::MemoryBuffer::getFile(path);
  return buffer ? (*buffer)->getBuffer().str() : "";
}

} // namespace

Strings environmentWithout(ArrayRef<StringRef> names) {
  Strings kept;
  for (char **entry = environ; *entry != nullptr; ++entry)
    if (!llvm::is_contained(names, StringRef(*entry).split('=').first))
      kept.emplace_back(*entry);
  return kept;
}

Expected<ProcessResult> runProcess(ArrayRef<std::string> command, ArrayRef<std::string> environment,
                                   StringRef input) {
  const llvm::ErrorOr<std::string> program = llvm::sys::findProgramByName(command.front());
  if (!program)
    return failure(command.front() + " is not on PATH");

  std::array<llvm::SmallString<128>, 3> streams;
  std::array<llvm::FileRemover, 3> removers;
  for (size_t stream = input.empty() ? 1 : 0; stream < streams.size(); ++stream) {
    if (auto code = llvm::sys::fs::createTemporaryFile("layerlint", "", streams[stream]))
      return failure("cannot make a temporary file: " + code.message(), "set TMPDIR");
    removers[stream].setFile(streams[stream]);
  }
  if (!input.empty())
    if (auto code = llvm::sys::writeFileWithEncoding(streams[0], input))
      return failure("cannot write a temporary file: " + code.message(), "set TMPDIR");

  const std::vector<StringRef> arguments(command.begin(), command.end());
  const std::vector<StringRef> variables(environment.begin(), environment.end());
  std::string reason;
  bool neverRan = false;
  const int exitCode = llvm::sys::ExecuteAndWait(
      *program, arguments, ArrayRef(variables),
      {streams[0].str(), streams[1].str(), streams[2].str()}, 0, 0, &reason, &neverRan);
  if (neverRan)
    return failure("cannot run " + command.front() + ": " + reason);
  return ProcessResult{exitCode, contentOf(streams[1]), contentOf(streams[2])};
}

} // namespace layerlint
