// Writes a graph drawing in Graphviz's DOT language.
#include "report/GraphDrawing.h"
#include "support/Words.h"

#include <llvm/ADT/StringExtras.h>

namespace layerlint::report {
namespace {

std::string dotString(StringRef text) {
  std::string out = "\"";
  for (const char c : printable(text)) {
    if (c == '"' || c == '\\')
      out += '\\';
    // Graphviz decodes HTML entities even in plain labels, so `&` needs escaping too.
    out += c == '&' ? StringRef("&amp;") : StringRef(&c, 1);
  }
  return out + '"';
}

/// Chooses the arrows that the layout should ignore to break cycles, preferring those with the
/// fewest `#include` lines. Graphviz would choose arbitrarily, and could draw layers upside down.
llvm::BitVector findBackArrows(const GraphDrawing &drawing) {
  llvm::BitVector isBack(drawing.arrows.size());
  if (!drawing.isGrouped)
    return isBack;
  auto order = llvm::to_vector(llvm::seq(drawing.arrows.size()));
  std::ranges::stable_sort(order, std::greater(),
                           [&](size_t index) { return drawing.arrows[index].lines; });
  std::vector<llvm::BitVector> reaches(drawing.nodes.size(), llvm::BitVector(drawing.nodes.size()));
  for (size_t node = 0; node < reaches.size(); ++node)
    reaches[node].set(node);
  for (const size_t index : order) {
    const GraphDrawing::Arrow &arrow = drawing.arrows[index];
    isBack[index] = reaches[arrow.to].test(arrow.from);
    if (isBack[index] || reaches[arrow.from].test(arrow.to))
      continue;
    for (llvm::BitVector &reached : reaches)
      if (reached.test(arrow.from))
        reached |= reaches[arrow.to];
  }
  return isBack;
}

std::string attributesOf(const GraphDrawing::Arrow &arrow, bool isGrouped, bool isBack) {
  Strings attributes;
  std::string label = isGrouped ? std::to_string(arrow.lines) : "";
  if (arrow.violatingLines > 0) {
    const std::string violations = counted(arrow.violatingLines, "violation");
    label = isGrouped ? label + " (" + violations + ")" : violations;
    attributes = {"color=red", "fontcolor=red", "penwidth=2"};
  }
  if (!label.empty())
    attributes.push_back("label=" + dotString(label));
  if (arrow.evidence == Evidence::Inactive)
    attributes.emplace_back("style=dashed");
  if (isBack)
    attributes.emplace_back("constraint=false");
  return attributes.empty() ? "" : " [" + llvm::join(attributes, ", ") + "]";
}

} // namespace

std::string renderDot(const GraphDrawing &drawing) {
  std::string out = "digraph includes {\n"
                    "  node [shape=box, fontname=Helvetica];\n"
                    "  edge [color=gray45, fontname=Helvetica, fontsize=11];\n";
  if (!drawing.isGrouped)
    out += "  rankdir=LR;\n";
  for (const GraphDrawing::Node &node : drawing.nodes)
    out += "  " + dotString(node.name) +
           (node.kind == FileKind::Project ? ";\n" : " [color=gray50, fontcolor=gray40];\n");
  const llvm::BitVector isBack = findBackArrows(drawing);
  for (const auto &[index, arrow] : llvm::enumerate(drawing.arrows))
    out += "  " + dotString(drawing.nodes[arrow.from].name) + " -> " +
           dotString(drawing.nodes[arrow.to].name) +
           attributesOf(arrow, drawing.isGrouped, isBack[index]) + ";\n";
  return out + "}\n";
}

} // namespace layerlint::report
