#pragma once

#include "findings/Finding.h"
#include "graph/Group.h"

namespace layerlint::report {

/// The include graph reduced to named nodes and arrows, for DOT, Mermaid and the HTML matrix.
struct GraphDrawing {
  struct Node {
    std::string name;
    FileKind kind = FileKind::Project;
  };

  /// One arrow stands for all the `#include` lines from one node to another.
  struct Arrow {
    uint32_t from = 0, to = 0;
    size_t lines = 0;
    /// The strongest evidence that any of the arrow's `#include` lines has.
    Evidence evidence = Evidence::Inactive;
    /// The indices of the findings on the arrow's `#include` lines.
    std::vector<size_t> violations;
    /// How many of the lines have a finding.
    size_t violatingLines = 0;
  };

  std::vector<Node> nodes;
  /// The arrows are sorted by `from`, then `to`.
  std::vector<Arrow> arrows;
  /// Whether the nodes are groups of files, not single files.
  bool isGrouped = false;

  Strings names() const;
};

/// Whether the line starts or ends in `part`, which has a bit for each endpoint. Null stands for
/// the whole graph.
inline bool touches(const Edge &line, const llvm::BitVector *part) {
  return part == nullptr || part->test(line.from) || part->test(line.endpoint);
}

/// Draws a node for each file, or only for those of `part` and their neighbours. An outside header
/// is a neighbour only through a line with a finding, as the rest would fill the picture.
GraphDrawing drawFiles(const IncludeGraph &graph, ArrayRef<Finding> findings,
                       const llvm::BitVector *part = nullptr);

/// Draws a node for each group. An `#include` makes an arrow from group A to group B if it leads
/// from a project file in A but not B to a file in B but not A. The `drift` rule for diagrams uses
/// the same definition, so it accepts this drawing. With `part`, only the lines that touch it
/// count, and a group needs an arrow or a file in `part`.
GraphDrawing drawGroups(const IncludeGraph &graph, ArrayRef<Group> groups,
                        ArrayRef<Finding> findings, const llvm::BitVector *part = nullptr);

std::string renderDot(const GraphDrawing &drawing);
std::string renderMermaid(const GraphDrawing &drawing);
/// The text that follows a Mermaid node's id to label the node with `name`.
std::string mermaidLabel(StringRef name);

} // namespace layerlint::report
