// Finds the uses that would lose their declaration if some `#include` lines were removed.
#pragma once

#include "fix/explain/IncludeReachability.h"

namespace layerlint {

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
