// A drawing for Graphviz.
#include "report/Drawing.h"
#include "support/Words.h"

#include <llvm/ADT/StringExtras.h>

namespace layerlint::report {
namespace {

std::string quoted(StringRef text) {
  std::string out = "\"";
  for (const char c : printable(text)) {
    if (c == '"' || c == '\\')
      out += '\\';
    // Graphviz reads entities in plain labels too.
    out += c == '&' ? StringRef("&amp;") : StringRef(&c, 1);
  }
  return out + '"';
}

/// The arrows that close a cycle, when the others are drawn from the most lines to the fewest.
/// Left to itself, Graphviz breaks cycles anywhere and so turns layers upside down.
llvm::BitVector backArrows(const Drawing &drawing) {
  llvm::BitVector isBack(drawing.arrows.size());
  if (!drawing.isFolded)
    return isBack;
  auto order = llvm::to_vector(llvm::seq(drawing.arrows.size()));
  std::ranges::stable_sort(order, std::greater(),
                           [&](size_t index) { return drawing.arrows[index].lines; });
  std::vector<llvm::BitVector> reaches(drawing.nodes.size(), llvm::BitVector(drawing.nodes.size()));
  for (size_t node = 0; node < reaches.size(); ++node)
    reaches[node].set(node);
  for (const size_t index : order) {
    const Drawing::Arrow &arrow = drawing.arrows[index];
    isBack[index] = reaches[arrow.to].test(arrow.from);
    if (isBack[index] || reaches[arrow.from].test(arrow.to))
      continue;
    for (llvm::BitVector &reached : reaches)
      if (reached.test(arrow.from))
        reached |= reaches[arrow.to];
  }
  return isBack;
}

std::string attributesOf(const Drawing::Arrow &arrow, bool isFolded, bool isBack) {
  Strings attributes;
  std::string label = isFolded ? std::to_string(arrow.lines) : "";
  if (!arrow.violations.empty()) {
    const std::string violations = counted(arrow.violations.size(), "violation");
    label = isFolded ? label + " (" + violations + ")" : violations;
    attributes = {"color=red", "fontcolor=red", "penwidth=2"};
  }
  if (!label.empty())
    attributes.push_back("label=" + quoted(label));
  if (arrow.evidence == Evidence::Inactive)
    attributes.emplace_back("style=dashed");
  if (isBack)
    attributes.emplace_back("constraint=false");
  return attributes.empty() ? "" : " [" + llvm::join(attributes, ", ") + "]";
}

} // namespace

std::string renderDot(const Drawing &drawing) {
  std::string out = "digraph includes {\n"
                    "  node [shape=box, fontname=Helvetica];\n"
                    "  edge [color=gray45, fontname=Helvetica, fontsize=11];\n";
  if (!drawing.isFolded)
    out += "  rankdir=LR;\n";
  for (const Drawing::Node &node : drawing.nodes)
    out += "  " + quoted(node.name) +
           (node.kind == FileKind::Project ? ";\n" : " [color=gray50, fontcolor=gray40];\n");
  const llvm::BitVector isBack = backArrows(drawing);
  for (const auto &[index, arrow] : llvm::enumerate(drawing.arrows))
    out += "  " + quoted(drawing.nodes[arrow.from].name) + " -> " +
           quoted(drawing.nodes[arrow.to].name) +
           attributesOf(arrow, drawing.isFolded, isBack[index]) + ";\n";
  return out + "}\n";
}

} // namespace layerlint::report
