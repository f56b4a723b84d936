#include "lsp/Hover.h"

#include "cost/Cost.h"
#include "support/Words.h"

#include <llvm/ADT/BitVector.h>

#include <set>

namespace layerlint::lsp {
namespace {

/// A code span, in which a name cannot act as Markdown.
std::string asCode(StringRef name) {
  std::string text = printable(name);
  std::ranges::replace(text, '`', '\'');
  return "`" + text + "`";
}

std::string describeTargets(const IncludeGraph &graph, StringRef file, unsigned line) {
  Strings names;
  for (const EdgeId id : graph.edgesFrom(*graph.find(file)))
    if (const Edge &edge = graph.edge(id); edge.line == line)
      names.push_back(asCode(graph.targetName(edge)) + (!edge.isMissing  ? ""
                                                        : edge.isGuessed ? " (guessed)"
                                                                         : " (not found)"));
  return listed(names, SIZE_MAX, "or");
}

} // namespace

std::string hoverText(const ScanResult &scanned, StringRef file, unsigned line, unsigned jobs) {
  const ReadGraph &reads = scanned.reads;
  std::string text = describeTargets(scanned.graph, file, line);
  const auto found = llvm::find_if(reads.lines, [&](const ReadGraph::Line &each) {
    return each.line == line && reads.files[each.file].name == file;
  });
  if (found == reads.lines.end())
    return text + "\n\nNo compile command takes this line.";

  const size_t index = found - reads.lines.begin();
  llvm::BitVector hasLine(reads.groups.size());
  std::set<std::string> outsidePaths;
  for (const auto [group, includes] : llvm::enumerate(reads.groups)) {
    for (const ReadGraph::Include &include : includes) {
      hasLine[group] = hasLine[group] || include.line == index;
      if (include.line == index && include.to != NoId &&
          reads.files[include.to].kind == FileKind::Outside)
        outsidePaths.insert(asCode(reads.files[include.to].path));
    }
  }
  if (!outsidePaths.empty())
    text += " is " + listed(Strings(outsidePaths.begin(), outsidePaths.end()), 3, "or");

  const LineCost cost =
      computeCost(reads, jobs, [&](const ReadGraph::Command &command) {
        return llvm::any_of(*command.groups, [&](uint32_t group) { return hasLine.test(group); });
      }).lines[index];
  return text + "\n\nThis line costs " + formatBytes(cost.saves) + " in " +
         counted(cost.commands, "compile command") +
         (cost.saves == 0 ? ": deleting it alone would save nothing." : ".");
}

} // namespace layerlint::lsp
