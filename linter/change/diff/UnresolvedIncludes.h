#pragma once

#include "graph/IncludeGraph.h"

#include <llvm/ADT/StringMap.h>

#include <set>

namespace layerlint {

/// The `#include` lines of one revision that seem to name a project header, but lead to none.
///
/// Both revisions of a diff are read with one set of compile commands. If a header has moved to
/// another include folder, the old revision's lines do not find it, and would look added in the
/// new.
class UnresolvedIncludes {
public:
  /// `namesInOther` has the other revision's name for each file of `graph` that was renamed.
  UnresolvedIncludes(const IncludeGraph &graph, const llvm::StringMap<std::string> &namesInOther);

  /// Whether a line of the other revision is one of these: the same spelling, in the same file.
  bool contains(const IncludeGraph &other, EdgeId line) const;

private:
  /// The including file, by its name in the other revision, and the header's spelling.
  std::set<std::pair<std::string, std::string>> lines;
};

} // namespace layerlint
