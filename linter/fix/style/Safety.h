// What other files and the compile commands have to say against a repair of style.
#pragma once

#include "project/Project.h"

#include <llvm/ADT/BitVector.h>

namespace layerlint {

/// Where the project's files, the headers that it reads and its commands mention some macros.
class MacroMentions {
public:
  MacroMentions(const Project &project, const ScanResult &scan, const llvm::StringSet<> &macros);

  /// A file other than `path` that mentions the macro outside a comment. Empty if there is none.
  StringRef besides(StringRef macro, StringRef path) const;
  /// A file that undefines the macro. Empty if there is none.
  StringRef undefiner(StringRef macro) const;

private:
  struct Places {
    /// The first two files.
    SmallVector<std::string, 2> files;
    std::string undefiner;
  };

  void search(const std::string &text, StringRef path);

  llvm::StringMap<Places> places;
};

/// The files that some command reaches by two lines, or twice by one, counting skipped lines too.
llvm::BitVector filesIncludedTwice(const IncludeGraph &graph);

/// What an `#include` line leads to.
struct LineTargets {
  /// The real path of each file that it finds or that is guessed, and the name of any other header.
  Strings files;
  /// See `Edge::missedBy`.
  std::optional<Evidence> missedBy;

  LineTargets(const IncludeGraph &graph, StringRef file, unsigned line);
  /// Whether `later` has the same files, and is found wherever this is.
  bool holdIn(const LineTargets &later) const {
    return later.files == files && (!later.missedBy || (missedBy && *missedBy <= *later.missedBy));
  }
};

/// A source whose command reads other files in `after` than in `before`. Empty if there is none.
std::string sourceThatReadsOtherFiles(const IncludeGraph &before, const IncludeGraph &after);

} // namespace layerlint
