#pragma once

#include "fix/ast/ParseResult.h"
#include "scan/tree/SourceTree.h"

#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/DenseMap.h>

namespace layerlint::ast {

/// Turns Clang's source locations, which are valid in one parse only, into files and lines. A
/// location inside a macro expansion counts as the place where the macro is used.
class Locator {
public:
  Locator(const clang::SourceManager &sources, const SourceTree &tree)
      : sourceManager(sources), tree(tree) {}

  const clang::SourceManager &sources() const { return sourceManager; }

  PathId fileOf(clang::FileID file) { return lookUp(file).path; }
  PathId fileOf(clang::SourceLocation location) { return lookUp(location).path; }
  Position positionOf(clang::SourceLocation location);
  /// A hash of the file, the line and the column, which an edit to other lines does not change.
  uint64_t hashOf(clang::SourceLocation location);

  /// Whether the file is below the root or in a build folder.
  bool isInProject(clang::FileID file) { return lookUp(file).isInProject; }
  bool isInProject(clang::SourceLocation location) { return lookUp(location).isInProject; }

private:
  struct FileInfo {
    PathId path = NoId;
    bool isInProject = false;
  };

  FileInfo lookUp(clang::FileID file);
  FileInfo lookUp(clang::SourceLocation location);

  const clang::SourceManager &sourceManager;
  const SourceTree &tree;
  llvm::DenseMap<clang::FileID, FileInfo> files;
};

} // namespace layerlint::ast
