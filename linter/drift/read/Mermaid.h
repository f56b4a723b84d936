// Mermaid flowcharts, alone in a file or fenced in Markdown.
#pragma once

#include "support/Basics.h"

namespace layerlint {

struct ChartNode {
  std::string id;
  std::string label;
  /// Of its first mention.
  unsigned line = 0;
  bool isSubgraph = false;
  /// The index of the subgraph that it stands in.
  uint32_t parent = NoId;
};

/// `a <--> b` is two arrows, and the invisible `a ~~~ b` is none.
struct ChartArrow {
  uint32_t from = 0;
  uint32_t to = 0;
  /// False for the plain line `a --- b`.
  bool isDirected = true;
  unsigned line = 0;
  unsigned column = 0;
  unsigned length = 0;
};

struct Flowchart {
  std::vector<ChartNode> nodes;
  std::vector<ChartArrow> arrows;
};

/// Other kinds of diagram are passed over. Each line that cannot be read is an error, and so is a
/// text with no flowchart.
Expected<std::vector<Flowchart>> readFlowcharts(StringRef path, StringRef text);

} // namespace layerlint
