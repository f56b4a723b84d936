// The include graph as boxes and arrows: what DOT, Mermaid and the HTML matrix show.
#pragma once

#include "findings/Finding.h"
#include "graph/Group.h"

namespace layerlint::report {

struct Drawing {
  struct Node {
    std::string name;
    FileKind kind = FileKind::Project;
  };

  /// All the `#include` lines from one node to another.
  struct Arrow {
    uint32_t from = 0, to = 0;
    size_t lines = 0;
    /// The best among them.
    Evidence evidence = Evidence::Inactive;
    /// The findings that sit on them, as indices.
    std::vector<size_t> violations;
  };

  std::vector<Node> nodes;
  /// Sorted by their ends.
  std::vector<Arrow> arrows;
  bool isFolded = false;

  Strings names() const;
};

/// A node for each file, numbered as in the graph.
Drawing drawFiles(const IncludeGraph &graph, ArrayRef<Finding> findings);

/// A node for each group. A line makes an arrow from A to B if it leads from a project file that
/// is in A but not B, to one in B but not A. The check of diagrams counts in the same way.
Drawing drawGroups(const IncludeGraph &graph, ArrayRef<Group> groups, ArrayRef<Finding> findings);

std::string renderDot(const Drawing &drawing);
std::string renderMermaid(const Drawing &drawing);

} // namespace layerlint::report
