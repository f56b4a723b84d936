// Writes a graph drawing as a Mermaid flowchart. A `drift` rule accepts the flowchart of groups.
#include "report/GraphDrawing.h"
#include "support/Words.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

namespace layerlint::report {
namespace {

bool isWordCharacter(char c) { return llvm::isAlnum(c) || c == '_'; }

/// Whether Mermaid accepts `name` as a node id. It rejects keywords such as `end`, even as the
/// first part of a hyphenated name such as `end-user`.
bool isNodeId(StringRef name) {
  SmallVector<StringRef> words;
  name.split(words, '-');
  const bool isWords = llvm::all_of(
      words, [](StringRef word) { return !word.empty() && llvm::all_of(word, isWordCharacter); });
  return isWords && !llvm::is_contained<StringRef>(
                        {"_blank", "_parent", "_self", "_top", "call", "class", "classDef", "click",
                         "direction", "end", "flowchart", "graph", "href", "interpolate",
                         "linkStyle", "style", "subgraph"},
                        words.front());
}

/// Returns a node id for each group: its name if Mermaid accepts that, or else a similar, unused
/// id.
Strings groupIds(const Strings &names) {
  llvm::StringSet<> taken;
  taken.insert(names.begin(), names.end());
  Strings ids = names;
  for (std::string &id : ids) {
    if (isNodeId(id))
      continue;
    std::ranges::replace_if(id, std::not_fn(isWordCharacter), '_');
    while (!isNodeId(id) || !taken.insert(id).second)
      id += '_';
  }
  return ids;
}

Strings numberedIds(size_t count) {
  Strings ids;
  while (ids.size() < count)
    ids.push_back("n" + std::to_string(ids.size()));
  return ids;
}

} // namespace

std::string mermaidLabel(StringRef name) {
  std::string label = "[\"";
  for (const char c : printable(name)) {
    if (StringRef("\"#&<>`%$\\").contains(c))
      label += "#" + std::to_string(int(c)) + ";";
    else
      label += c;
  }
  return label + "\"]";
}

std::string renderMermaid(const GraphDrawing &drawing) {
  std::string out = drawing.isGrouped ? "flowchart TD\n" : "flowchart LR\n";
  const Strings names = drawing.names();
  const Strings ids = drawing.isGrouped ? groupIds(names) : numberedIds(names.size());
  for (const auto &[id, name] : llvm::zip(ids, names))
    out += "  " + id + (id == name ? "" : mermaidLabel(name)) + "\n";

  Strings violated;
  for (const auto &[index, arrow] : llvm::enumerate(drawing.arrows)) {
    std::string label;
    if (arrow.violatingLines > 0) {
      violated.push_back(std::to_string(index));
      label = "|" + counted(arrow.violatingLines, "violation") + "|";
    }
    out += "  " + ids[arrow.from] + " -->" + label + " " + ids[arrow.to] + "\n";
  }
  if (!violated.empty())
    out += "  linkStyle " + llvm::join(violated, ",") + " stroke:red,stroke-width:3px\n";
  return out;
}

} // namespace layerlint::report
