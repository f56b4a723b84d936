// Presents the source tree to Clang as a read-only file system. Relative paths start at the root
// folder.
#pragma once

#include "scan/tree/SourceTree.h"

#include <llvm/Support/VirtualFileSystem.h>

namespace layerlint {

/// What Clang uses the file system for.
enum class FileUse : uint8_t {
  /// The driver sets up a toolchain. The whole cache depends on every path that it looks at.
  Setup,
  /// The header search finds headers without reading them.
  Lookup,
  /// The preprocessor reads files. They have the size and content of their normalised text.
  Preprocess,
};

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> makeFileSystem(SourceTree &tree, FileUse use);

/// The source tree's node for a file or folder that Clang found through `makeFileSystem`.
inline NodeId nodeOf(const llvm::sys::fs::UniqueID &id) { return NodeId(id.getFile()); }

} // namespace layerlint
