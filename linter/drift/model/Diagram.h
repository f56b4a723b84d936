// A Mermaid diagram of the architecture, with its nodes matched to the config's groups.
#pragma once

#include "graph/GroupIndex.h"

namespace layerlint {

/// A node or a subgraph of a flowchart.
struct ChartNode {
  std::string id;
  std::string label;
  /// The line that first mentions it.
  unsigned line = 0;
  bool isSubgraph = false;
  /// The index of the subgraph that holds it, or `NoId`.
  uint32_t parent = NoId;
};

/// An arrow between two nodes, given by their indices. `a <--> b` is two arrows, and the invisible
/// `a ~~~ b` is none.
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

/// A flowchart whose nodes have been matched to groups.
struct ResolvedChart : Flowchart {
  /// The groups that each node stands for. A subgraph that is no group stands for those inside it,
  /// and an ignored node for none.
  std::vector<SmallVector<GroupId, 2>> groupsOfNode;
  /// One bit for each group of the config, set if the chart has a node for it.
  llvm::BitVector drawnGroups;
};

/// The flowcharts of one file that are about the config's groups.
struct Diagram {
  std::string path;
  /// The path as findings give it, relative to the root.
  std::string name;
  std::vector<ResolvedChart> charts;
};

} // namespace layerlint
