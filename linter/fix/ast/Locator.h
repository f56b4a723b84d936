#pragma once

#include "fix/ast/ParseResult.h"
#include "scan/tree/SourceTree.h"

#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>

#include <mutex>

namespace layerlint::ast {

/// Gives each file that Clang reads its id in the include graph. A file that the graph does not
/// have, such as a system header, gets an id past the graph's last. Safe to share between threads.
class FileNumbers {
public:
  FileNumbers(const IncludeGraph &graph, const SourceTree &tree);

  FileId idOf(NodeId node);
  StringRef pathOf(FileId file);
  bool isInProject(FileId file) { return tree.workspace().nameOf(pathOf(file)).has_value(); }

private:
  const SourceTree &tree;
  std::mutex mutex;
  llvm::StringMap<FileId> ids;
  std::vector<StringRef> paths;
};

/// Turns Clang's source locations, which are valid in one parse only, into files and lines. A
/// location inside a macro expansion counts as the place where the macro is used.
class Locator {
public:
  Locator(const clang::SourceManager &sources, FileNumbers &numbers)
      : sourceManager(sources), numbers(numbers) {}

  const clang::SourceManager &sources() const { return sourceManager; }

  FileId fileOf(clang::FileEntryRef file);
  FileId fileOf(clang::FileID file) { return lookUp(file).id; }
  FileId fileOf(clang::SourceLocation location) { return lookUp(location).id; }
  Position positionOf(clang::SourceLocation location);
  /// A hash of the file, the line and the column, which an edit to other lines does not change.
  uint64_t hashOf(clang::SourceLocation location);

  /// Whether the file is below the root or in a build folder.
  bool isInProject(clang::FileID file) { return lookUp(file).isInProject; }
  bool isInProject(clang::SourceLocation location) { return lookUp(location).isInProject; }

private:
  struct FileInfo {
    FileId id = NoId;
    bool isInProject = false;
  };

  FileInfo lookUp(clang::FileID file);
  FileInfo lookUp(clang::SourceLocation location);

  const clang::SourceManager &sourceManager;
  FileNumbers &numbers;
  llvm::DenseMap<clang::FileID, FileInfo> files;
};

} // namespace layerlint::ast
