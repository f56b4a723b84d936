// A drawing as a Mermaid flowchart. Folded, it is also a diagram that `drift` accepts.
#include "report/Drawing.h"
#include "support/Words.h"

#include <llvm/ADT/StringExtras.h>

namespace layerlint::report {
namespace {

std::string labelFor(StringRef name) {
  std::string label = "[\"";
  for (const char c : printable(name)) {
    if (StringRef("\"#&<>`%$\\").contains(c))
      label += "#" + std::to_string(int(c)) + ";";
    else
      label += c;
  }
  return label + "\"]";
}

} // namespace

std::string renderMermaid(const Drawing &drawing) {
  std::string out = drawing.isFolded ? "flowchart TD\n" : "flowchart LR\n";
  Strings ids;
  for (const Drawing::Node &node : drawing.nodes) {
    ids.push_back(drawing.isFolded ? printable(node.name) : "n" + std::to_string(ids.size()));
    out += "  " + ids.back() + (drawing.isFolded ? "" : labelFor(node.name)) + "\n";
  }

  Strings violated;
  for (const auto &[index, arrow] : llvm::enumerate(drawing.arrows)) {
    if (!arrow.violations.empty()) {
      violated.push_back(std::to_string(index));
      out += "  %% " + counted(arrow.violations.size(), "violation") + "\n";
    }
    out += "  " + ids[arrow.from] + " --> " + ids[arrow.to] + "\n";
  }
  if (!violated.empty())
    out += "  linkStyle " + llvm::join(violated, ",") + " stroke:red,stroke-width:3px\n";
  return out;
}

} // namespace layerlint::report
