// What other files and the compile commands have to say against a repair of style.
#pragma once

#include "graph/CommandIndex.h"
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

  void search(StringRef text, StringRef path);

  llvm::StringMap<Places> places;
};

/// The files that some command reaches by two lines, or twice by one, counting skipped lines too.
llvm::BitVector filesIncludedTwice(const IncludeGraph &graph);

/// Tells what the `#include` lines of one scan lead to.
class LineTargets {
public:
  explicit LineTargets(const IncludeGraph &graph) : graph(graph), commands(graph) {}

  /// The real path of each file that a line finds, and the name of each header that it does not. A
  /// guessed file has a `?` before its path.
  Strings of(StringRef file, unsigned line) const;
  /// How many commands find a header on the line.
  size_t commandsFinding(StringRef file, unsigned line);

private:
  ArrayRef<Edge> edgesOn(StringRef file, unsigned line) const;

  const IncludeGraph &graph;
  CommandIndex commands;
};

/// A source whose command reads other files in `after` than in `before`. Empty if there is none.
std::string sourceThatReadsOtherFiles(const IncludeGraph &before, const IncludeGraph &after);

} // namespace layerlint
