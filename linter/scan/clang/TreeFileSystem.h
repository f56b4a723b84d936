// The source tree as a read-only file system for Clang. Relative paths start at `/`.
#pragma once

#include "scan/tree/BuiltinHeaders.h"
#include "scan/tree/SourceTree.h"

#include <llvm/Support/VirtualFileSystem.h>

namespace layerlint {

enum class FileUse : uint8_t {
  /// By the driver, whose every question counts for the whole cache.
  Setup,
  /// To find headers without reading them.
  Lookup,
  /// To preprocess: files have the size and content of their normalised text.
  Preprocess,
};

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> makeFileSystem(SourceTree &tree, FileUse use);

/// The node behind a file or folder that Clang found in such a file system.
inline NodeId nodeOf(const llvm::sys::fs::UniqueID &id) { return NodeId(id.getFile()); }

} // namespace layerlint
