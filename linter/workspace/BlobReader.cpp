#include "workspace/BlobReader.h"

#include "support/AtomicFile.h"
#include "support/FileTypes.h"
#include "support/InputError.h"
#include "support/Limits.h"
#include "support/Paths.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

#include <random>

namespace layerlint {
namespace {

constexpr StringRef AttributesName = ".gitattributes";
constexpr StringRef MainBatch = "code";

/// The folders from `top` down to those of the files.
llvm::StringSet<> foldersAbove(ArrayRef<StringRef> files, StringRef top) {
  llvm::StringSet<> folders{top};
  for (StringRef path : files)
    while (folders.insert(path = folderOf(path)).second) {
    }
  return folders;
}

} // namespace

/// Symlinks form a batch of their own, since no filter applies to them. The rest of a large
/// repository that holds the project is read a folder at a time.
std::string BlobReader::batchOf(const PathObject &file) const {
  if (file.object.kind == GitObject::Kind::Link)
    return "symlinks";
  const StringRef name = baseName(file.path), extension = extensionOf(file.path);
  const bool isMain = usesPreprocessor(name) || name == "CMakeLists.txt" ||
                      name.starts_with(".git") || extension == ".cmake" || extension == ".yaml";
  const StringRef folder = pathBelow(git.start(), file.path) ? "" : folderOf(file.path);
  return (folder + (isMain ? MainBatch : extension)).str();
}

size_t BlobReader::add(PathObject file) {
  if (baseName(file.path) == AttributesName)
    attributes[folderOf(file.path)] = file.object.id;
  pending[batchOf(file)].push_back(blobs.size());
  blobs.push_back({std::move(file)});
  return blobs.size() - 1;
}

void BlobReader::omit(StringRef path) {
  if (baseName(path) == AttributesName)
    attributes[folderOf(path)] = "";
}

/// In a partial clone, `cat-file` asks the remote for each missing blob in turn. `pack-objects`
/// asks for all at once. A failure shows when the files are read.
void BlobReader::fetch(ArrayRef<size_t> numbers) const {
  std::string ids;
  const std::vector<size_t> code = pending.lookup(MainBatch);
  for (const size_t number : llvm::concat<const size_t>(numbers, code))
    ids += blobs[number].file.object.id + "\n";
  if (llvm::count(ids, '\n') > 1 &&
      !llvm::errorToBool(
          git.run({"config", "--get-regexp", R"(\.promisor$|\.partialclone$)"}).takeError()))
    llvm::consumeError(git.run({"pack-objects", "--stdout", "--window=0", "-q"}, ids).takeError());
}

/// Copies the revision's `.gitattributes` files of `folders` to their places below `target`.
Error BlobReader::writeAttributes(const llvm::StringSet<> &folders, StringRef target) const {
  for (const StringRef folder : folders.keys()) {
    const std::string path = joinPath(folder, AttributesName);
    const auto differing = attributes.find(folder);
    std::string text;
    if (differing == attributes.end())
      text = llvm::expectedToOptional(Snapshot().readText(path, limits::SourceBytes)).value_or("");
    else if (!differing->second.empty())
      if (Error error = git.run({"cat-file", "blob", differing->second}).moveInto(text))
        return error;
    if (differing != attributes.end() || !text.empty())
      if (Error error = writeOutput(joinPath(target, relativePath(git.top(), path)), text))
        return error;
  }
  return Error::success();
}

Error BlobReader::readBatch(ArrayRef<size_t> numbers) {
  fetch(numbers);
  std::vector<StringRef> paths;
  for (const size_t number : numbers)
    paths.emplace_back(blobs[number].file.path);
  const llvm::StringSet<> folders = foldersAbove(paths, git.top());
  if (llvm::none_of(attributes.keys(), [&](StringRef folder) { return folders.contains(folder); }))
    return readWith(git, numbers);

  llvm::SmallString<128> scratch;
  if (const std::error_code code = llvm::sys::fs::createUniqueDirectory("layerlint", scratch))
    return failure("cannot make a folder for the revision's .gitattributes: " + code.message());
  const auto remove =
      llvm::make_scope_exit([&] { std::ignore = llvm::sys::fs::remove_directories(scratch); });
  if (Error error = writeAttributes(folders, internalPath(scratch)))
    return error;
  return readWith(git.withAttributesFrom(scratch.str().str()), numbers);
}

Error BlobReader::readWith(const Git &reader, ArrayRef<size_t> numbers) {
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
  Expected<std::string> output = reader.run(std::move(arguments), requests);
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
