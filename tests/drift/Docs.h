// What the drift tests share: real Doxygen, maps written by hand, and findings as short lines.
#pragma once

#include "tests/support/Project.h"

namespace layerlint::test {

class DocumentedProject : public Project {
public:
  /// Writes `docs/Doxyfile`, with include graphs on and then `settings`, and runs Doxygen on it.
  void runDoxygen(StringRef settings, StringRef folder = "docs") const;

  /// Replaces the first `old` in a file, which must have one.
  void edit(StringRef name, StringRef old, StringRef replacement) const;

  /// Runs the rule `drift: {options}`.
  Checked drift(StringRef options = "maps: docs") const;

  /// The findings of that rule, as "kind file:line target".
  Strings findings(StringRef options = "maps: docs") const;

  /// The causes that the rule leaves undecided, as "file:line cause".
  Strings undecided(StringRef options = "maps: docs") const;
};

struct Area {
  unsigned number;
  /// Empty for an area without a link.
  std::string page;
};

/// A map as Doxygen wrote them before 1.9.7. The subject's own area is added.
std::string plainMap(StringRef subject, const std::vector<Area> &areas);

/// A map as it writes them since. Nodes are numbered from 1, the subject, in the order of `pages`.
std::string arrowMap(StringRef subject, const Strings &pages,
                     const std::vector<std::pair<unsigned, unsigned>> &arrows);

} // namespace layerlint::test
