#pragma once

#include "workspace/GitStatus.h"

#include <llvm/ADT/StringMap.h>

#include <deque>
#include <mutex>

namespace layerlint {

/// Reads files from git's objects as a checkout would write them, smudge filters included. Nothing
/// is read until it is asked for, since a filter such as Git LFS may download a large file. Then
/// one git process reads all the files that are likely to be wanted with it.
class BlobReader {
public:
  explicit BlobReader(Git git) : git(std::move(git)) {}

  /// Returns the number to read the file or symlink by. Not for use beside `read`.
  size_t add(PathObject file);
  /// Says that the revision lacks a file which the disk may have.
  void omit(StringRef path);

  /// The content lives as long as this object, and is followed by a NUL. Safe from any thread.
  Expected<StringRef> read(size_t number);

  /// An error for the first file that `read` failed on, if any.
  Error firstFailure();

private:
  struct Blob {
    PathObject file;
    std::optional<std::string> content;
  };

  std::string batchOf(const PathObject &file) const;
  void fetch(ArrayRef<size_t> numbers) const;
  Error writeAttributes(const llvm::StringSet<> &folders, StringRef target) const;
  Error readBatch(ArrayRef<size_t> numbers);
  Error readWith(const Git &reader, ArrayRef<size_t> numbers);

  const Git git;
  std::mutex mutex;
  std::deque<Blob> blobs;
  /// By folder, the ids of the `.gitattributes` files that differ from the disk's, or "" for none.
  llvm::StringMap<std::string> attributes;
  /// For each batch, the numbers of the blobs that have not been read yet.
  llvm::StringMap<std::vector<size_t>> pending;
  std::string gitError = "the object is missing";
  std::optional<size_t> failed;
};

} // namespace layerlint
