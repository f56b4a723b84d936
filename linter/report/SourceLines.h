#pragma once

#include "graph/IncludeGraph.h"
#include "workspace/Snapshot.h"

namespace layerlint::report {

/// A source line that is safe to show: UTF-8, with no tab or control character, and not too long.
struct Excerpt {
  std::string before, marked, after;
};

/// The cells that part of an excerpt takes on a terminal.
size_t displayWidth(StringRef text);

/// Reads the lines that findings point at. Columns and lengths are in bytes, as in the graph.
class SourceLines {
public:
  SourceLines(const IncludeGraph &graph, const Snapshot &snapshot, StringRef root)
      : graph(graph), snapshot(snapshot), root(root) {}

  /// Nothing if the line is blank or cannot be read.
  std::optional<Excerpt> excerpt(StringRef file, unsigned line, unsigned column, unsigned length);

  /// The 1-based column in UTF-16 code units, which is how SARIF and editors count.
  unsigned utf16Column(StringRef file, unsigned line, unsigned column);

private:
  StringRef bytesOf(StringRef file, unsigned line);

  const IncludeGraph &graph;
  const Snapshot &snapshot;
  std::string root;

  // Findings come file by file, so only the last file is kept.
  std::string loadedName;
  std::string content;
  SmallVector<StringRef> lines;
};

} // namespace layerlint::report
