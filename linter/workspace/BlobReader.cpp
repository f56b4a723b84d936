#include "workspace/BlobReader.h"

#include "support/InputError.h"
#include "support/Paths.h"

#include <llvm/ADT/StringExtras.h>

#include <random>

namespace layerlint {
namespace {

/// Symlinks form a batch of their own, since no filter applies to them.
StringRef batchOf(const PathObject &file) {
  return file.object.kind == GitObject::Kind::Link ? "symlinks" : extensionOf(file.path);
}

} // namespace

size_t BlobReader::add(PathObject file) {
  pending[batchOf(file)].push_back(blobs.size());
  blobs.push_back({std::move(file)});
  return blobs.size() - 1;
}

Error BlobReader::readBatch(ArrayRef<size_t> numbers) {
  const bool isFiltered = blobs[numbers.front()].file.object.kind == GitObject::Kind::File;
  std::string requests;
  for (const size_t number : numbers) {
    // The path only chooses the filters, so it does no harm to drop a line end from it.
    std::string name = relativePath(git.top(), blobs[number].file.path);
    std::erase(name, '\n');
    requests += blobs[number].file.object.id + (isFiltered ? " " + name : "") + "\n";
  }

  // The size that git prints is the one before filtering, so a random line separates the files.
  std::random_device random;
  const std::string marker = "layerlint-" + llvm::utohexstr(uint64_t{random()} << 32 | random());
  Strings arguments{"cat-file", "--batch=" + marker};
  if (isFiltered)
    arguments.emplace_back("--filters");
  Expected<std::string> output = git.run(std::move(arguments), requests);
  if (!output)
    return output.takeError();

  // For an object that it lacks, git prints "ID missing" in place of the marker and the content.
  StringRef rest = *output;
  for (const size_t number : llvm::reverse(numbers)) {
    if (rest.consume_back(blobs[number].file.object.id + " missing\n"))
      continue;
    const auto [earlier, content] = rest.rsplit(marker + "\n");
    if (content.empty())
      return failure("git cat-file printed no content");
    blobs[number].content = content.drop_back().str();
    rest = earlier;
  }
  return Error::success();
}

Expected<StringRef> BlobReader::read(size_t number) {
  const std::scoped_lock lock(mutex);
  const Blob &blob = blobs[number];
  if (const std::vector<size_t> batch = std::exchange(pending[batchOf(blob.file)], {});
      !batch.empty())
    if (Error error = readBatch(batch))
      gitError = causeOf(std::move(error));
  if (blob.content)
    return *blob.content;
  failed = failed.value_or(number);
  return errorAt({blob.file.path}, "cannot be read from git: " + gitError);
}

Error BlobReader::firstFailure() {
  if (!failed)
    return Error::success();
  return read(*failed).takeError();
}

} // namespace layerlint
