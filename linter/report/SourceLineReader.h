#pragma once

#include "graph/IncludeGraph.h"
#include "workspace/Snapshot.h"

namespace layerlint::report {

/// A source line prepared for display, split around the part to underline. It is valid UTF-8, has
/// no tabs or control characters, and is shortened if it was very long.
struct SourceExcerpt {
  std::string before, marked, after;
};

/// Returns how many terminal columns the text occupies.
size_t displayWidth(StringRef text);

/// Reads the source lines that reports quote. Columns and lengths count bytes, as in the graph.
class SourceLineReader {
public:
  SourceLineReader(const IncludeGraph &graph, const Snapshot &snapshot, StringRef root)
      : graph(graph), snapshot(snapshot), root(root) {}

  /// Returns nothing if the line is blank or the file cannot be read.
  std::optional<SourceExcerpt> excerpt(StringRef file, unsigned line, unsigned column,
                                       unsigned length);

  /// Converts a byte column to UTF-16 code units, which SARIF counts in. Both start at 1.
  unsigned utf16Column(StringRef file, unsigned line, unsigned column);

private:
  StringRef readLine(StringRef file, unsigned line);

  const IncludeGraph &graph;
  const Snapshot &snapshot;
  std::string root;

  // Findings are sorted by file, so it is enough to keep the lines of the last file read.
  std::string loadedName;
  std::string content;
  SmallVector<StringRef> lines;
};

} // namespace layerlint::report
