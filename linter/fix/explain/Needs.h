// Finds the uses that would lose their declaration if some `#include` lines were removed.
#pragma once

#include "fix/edit/FileEdit.h"

#include <llvm/ADT/DenseMap.h>

namespace layerlint {

/// For each file that a file includes, directly or not, the first of its own lines that leads
/// there.
using Reach = llvm::DenseMap<FileId, unsigned>;

/// A set of `#include` lines that can tell what a file reaches, before or after an edit. Unlike the
/// include graph, it can hold the lines of system headers too.
class IncludeReachability {
public:
  IncludeReachability() = default;
  explicit IncludeReachability(ArrayRef<ast::Inclusion> inclusions);

  /// Ignores a line that the table already has with the same target.
  void add(const ast::Inclusion &inclusion);

  ArrayRef<ast::Inclusion> all() const { return inclusions; }
  /// Null if the table has no `#include` on this line.
  const ast::Inclusion *find(ast::Position line) const;
  /// The line at which the preprocessor first entered the file. Null for the main file.
  const ast::Inclusion *entryOf(FileId file) const;

  /// What `file` reaches after `edits`, on routes that do not touch any of the `avoided` files.
  Reach reachOf(FileId file, const Edits &edits, ArrayRef<FileId> avoided = {}) const;

private:
  /// Pairs of a line and its target.
  SmallVector<std::pair<unsigned, FileId>, 16> linesOf(FileId file, const Edits &edits) const;

  std::vector<ast::Inclusion> inclusions;
  /// These hold indices into `inclusions`. The keys are wide enough to hold `NoId`.
  llvm::DenseMap<uint64_t, std::vector<size_t>> byIncluder;
  llvm::DenseMap<uint64_t, size_t> entries;
};

/// A use that relied on a removed line, and the file that has to make up for the loss.
struct Need {
  const ast::Use *use = nullptr;
  /// The lines of the translation unit that the use was found in.
  const IncludeReachability *table = nullptr;
  /// The symbol must be declared before this line. It is the line of the use, or if that is in a
  /// header which relies on its includer for the symbol, the line that includes that header.
  ast::Position neededBy;
  /// The line of the same file through which the symbol arrived so far.
  unsigned anchor = 0;
};

/// The targets of the lines in `file` that `after` removes and `before` does not.
SmallVector<FileId, 2> removedTargetsOf(FileId file, const IncludeReachability &table,
                                        const Edits &before, const Edits &after);

/// The needs that arise by going from the edits `before` to `after`. A file that loses one of its
/// own lines cannot count on that line's target, even if another header includes it too.
std::vector<Need> findNeeds(ArrayRef<ast::Use> uses, const IncludeReachability &table,
                            const Edits &before, const Edits &after);

/// Whether the need is met if its file reaches `reach`, and `edits` add their declarations.
bool isMet(const Need &need, const Reach &reach, const Edits &edits);

} // namespace layerlint
