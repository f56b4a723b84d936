#include "scan/clang/TreeFileSystem.h"

#include "support/Limits.h"
#include "support/Paths.h"

#include <llvm/Support/MemoryBuffer.h>

namespace layerlint {
namespace {

namespace vfs = llvm::vfs;
using llvm::ErrorOr;
using llvm::sys::fs::file_type;

/// Whether Clang should get the file as normalised text. Header maps, which `-I` may name, are
/// binary and must stay as they are.
bool isSourceText(FileUse use, StringRef path) {
  return use == FileUse::Preprocess && !path.ends_with(".hmap");
}

class SourceTreeFile : public vfs::File {
public:
  SourceTreeFile(SourceTree &tree, FileUse use, vfs::Status status)
      : tree(tree), use(use), known(std::move(status)) {}

  ErrorOr<vfs::Status> status() override { return known; }
  std::error_code close() override { return {}; }

  ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const Twine &name, int64_t /*size*/,
                                                         bool /*terminated*/,
                                                         bool /*isVolatile*/) override {
    const NodeId file = nodeOf(known.getUniqueID());
    const std::string &path = tree[file].path;
    if (isSourceText(use, path))
      return llvm::MemoryBuffer::getMemBuffer(tree.text(file), name.str());
    tree.find(SourceTree::Root, path, Aspect::Content);
    Expected<StringRef> bytes = tree.snapshotOf(file).read(path, limits::SourceBytes);
    if (!bytes) {
      llvm::consumeError(bytes.takeError());
      return std::errc::io_error;
    }
    // A header map has to be aligned, which the snapshot's bytes are not.
    return llvm::MemoryBuffer::getMemBufferCopy(*bytes, name);
  }

private:
  SourceTree &tree;
  FileUse use;
  vfs::Status known;
};

class FolderIterator : public vfs::detail::DirIterImpl {
public:
  FolderIterator(std::string folder, std::vector<FolderEntry> entries)
      : folder(std::move(folder)), entries(std::move(entries)) {
    advance();
  }

  std::error_code increment() override {
    advance();
    return {};
  }

private:
  void advance() {
    CurrentEntry = {};
    if (next == entries.size())
      return;
    const FolderEntry &entry = entries[next++];
    CurrentEntry = {joinPath(folder, entry.name), entry.kind == EntryKind::Folder
                                                      ? file_type::directory_file
                                                      : file_type::regular_file};
  }

  std::string folder;
  std::vector<FolderEntry> entries;
  size_t next = 0;
};

class TreeFileSystem : public vfs::FileSystem {
public:
  TreeFileSystem(SourceTree &tree, FileUse use) : tree(tree), use(use) {}

  ErrorOr<vfs::Status> status(const Twine &path) override {
    llvm::SmallString<256> storage;
    const StringRef name = path.toStringRef(storage);
    const NodeId id = tree.find(SourceTree::Root, name,
                                use == FileUse::Setup ? std::optional(Aspect::Kind) : std::nullopt);
    if (id == NoId)
      return std::errc::no_such_file_or_directory;
    const PathNode &node = tree[id];
    const bool isFile = node.entry.kind == EntryKind::File;
    const uint64_t size =
        isFile && isSourceText(use, node.path) ? tree.text(id).size() : node.entry.status.size;
    return vfs::Status(name, {/*Device=*/1, id}, {}, 0, 0, size,
                       isFile ? file_type::regular_file : file_type::directory_file,
                       llvm::sys::fs::all_read);
  }

  ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const Twine &path) override {
    ErrorOr<vfs::Status> found = status(path);
    if (!found)
      return found.getError();
    if (found->isDirectory())
      return std::errc::is_a_directory;
    return std::make_unique<SourceTreeFile>(tree, use, std::move(*found));
  }

  vfs::directory_iterator dir_begin(const Twine &folder, std::error_code &error) override {
    error = std::make_error_code(std::errc::no_such_file_or_directory);
    const NodeId id = tree.find(SourceTree::Root, folder.str(), Aspect::Content);
    if (id == NoId)
      return {};
    Expected<std::vector<FolderEntry>> entries = tree.snapshotOf(id).list(tree[id].path);
    if (!entries) {
      llvm::consumeError(entries.takeError());
      return {};
    }
    error.clear();
    return {std::make_shared<FolderIterator>(internalPath(folder.str()), std::move(*entries))};
  }

  std::error_code getRealPath(const Twine &path, llvm::SmallVectorImpl<char> &real) override {
    const NodeId id = tree.find(SourceTree::Root, path.str());
    if (id == NoId)
      return std::make_error_code(std::errc::no_such_file_or_directory);
    real.assign(tree[id].path.begin(), tree[id].path.end());
    return {};
  }

  std::error_code setCurrentWorkingDirectory(const Twine & /*path*/) override {
    return std::make_error_code(std::errc::operation_not_supported);
  }
  ErrorOr<std::string> getCurrentWorkingDirectory() const override { return std::string("/"); }

private:
  SourceTree &tree;
  FileUse use;
};

} // namespace

llvm::IntrusiveRefCntPtr<vfs::FileSystem> makeFileSystem(SourceTree &tree, FileUse use) {
  return llvm::makeIntrusiveRefCnt<TreeFileSystem>(tree, use);
}

} // namespace layerlint
