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

std::string attributesOf(const Drawing::Arrow &arrow, bool isFolded) {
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
  return attributes.empty() ? "" : " [" + llvm::join(attributes, ", ") + "]";
}

} // namespace

std::string renderDot(const Drawing &drawing) {
  std::string out = "digraph includes {\n  node [shape=box];\n";
  if (!drawing.isFolded)
    out += "  rankdir=LR;\n";
  for (const Drawing::Node &node : drawing.nodes)
    out += "  " + quoted(node.name) +
           (node.kind == FileKind::Project ? ";\n" : " [color=gray50, fontcolor=gray40];\n");
  for (const Drawing::Arrow &arrow : drawing.arrows)
    out += "  " + quoted(drawing.nodes[arrow.from].name) + " -> " +
           quoted(drawing.nodes[arrow.to].name) + attributesOf(arrow, drawing.isFolded) + ";\n";
  return out + "}\n";
}

} // namespace layerlint::report
