#include "fix/ast/Locator.h"

#include "scan/clang/TreeFileSystem.h"

namespace layerlint::ast {

FileNumbers::FileNumbers(const IncludeGraph &graph, const SourceTree &tree) : tree(tree) {
  for (const File &file : graph.files()) {
    ids.try_emplace(file.path, paths.size());
    paths.emplace_back(file.path);
  }
}

FileId FileNumbers::idOf(NodeId node) {
  if (node == NoId)
    return NoId;
  const std::scoped_lock lock(mutex);
  const auto [entry, isNew] = ids.try_emplace(tree[node].path, paths.size());
  if (isNew)
    paths.push_back(entry->first());
  return entry->second;
}

StringRef FileNumbers::pathOf(FileId file) {
  const std::scoped_lock lock(mutex);
  return paths[file];
}

FileId Locator::fileOf(clang::FileEntryRef file) {
  return numbers.idOf(nodeOf(file.getUniqueID()));
}

Locator::FileInfo Locator::lookUp(clang::FileID file) {
  if (file.isInvalid())
    return {};
  const auto [known, isNew] = files.try_emplace(file);
  if (isNew) {
    if (const clang::OptionalFileEntryRef entry = sourceManager.getFileEntryRefForID(file)) {
      const FileId id = fileOf(*entry);
      known->second = {id, numbers.isInProject(id)};
    }
  }
  return known->second;
}

Locator::FileInfo Locator::lookUp(clang::SourceLocation location) {
  return lookUp(sourceManager.getFileID(sourceManager.getExpansionLoc(location)));
}

Position Locator::positionOf(clang::SourceLocation location) {
  const FileId file = fileOf(location);
  // The presumed line follows the `#line` directives by which an edited file keeps its numbers.
  return {file, file == NoId ? 0 : sourceManager.getPresumedLineNumber(location)};
}

uint64_t Locator::hashOf(clang::SourceLocation location) {
  const clang::PresumedLoc presumed = sourceManager.getPresumedLoc(location);
  if (presumed.isInvalid() || fileOf(location) == NoId)
    return 0;
  return llvm::hash_combine(fileOf(location), presumed.getLine(), presumed.getColumn());
}

} // namespace layerlint::ast
