#include "fix/ast/Locator.h"

#include "scan/clang/TreeFileSystem.h"

namespace layerlint::ast {

Locator::FileInfo Locator::lookUp(clang::FileID file) {
  if (file.isInvalid())
    return {};
  const auto [known, isNew] = files.try_emplace(file);
  if (isNew) {
    if (const clang::OptionalFileEntryRef entry = sourceManager.getFileEntryRefForID(file)) {
      const NodeId node = nodeOf(entry->getUniqueID());
      known->second = {node, tree.workspace().nameOf(tree[node].path).has_value()};
    }
  }
  return known->second;
}

Locator::FileInfo Locator::lookUp(clang::SourceLocation location) {
  return lookUp(sourceManager.getFileID(sourceManager.getExpansionLoc(location)));
}

Position Locator::positionOf(clang::SourceLocation location) {
  const PathId file = fileOf(location);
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
