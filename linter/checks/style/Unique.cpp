// The `unique` rule: no file may include a header twice.
#include "checks/Check.h"
#include "checks/style/Style.h"
#include "support/StandardHeaders.h"

namespace layerlint {
namespace {

/// The standard lets each of its headers be included again with no effect, except these two.
bool isIncludedOnlyOnce(const IncludeGraph &graph, const Edge &edge) {
  const File &header = graph.file(edge.to);
  if (header.kind == FileKind::Outside && isStandardHeader(edge.spelling))
    return edge.spelling != "assert.h" && edge.spelling != "cassert";
  return header.layout && header.layout->guard.isEffective();
}

/// Finds the repeated lines of one file.
class DuplicateFinder {
public:
  DuplicateFinder(CheckContext &context, FileId file)
      : context(context), graph(context.graph), layout(*graph.file(file).layout),
        lines(literalIncludesOf(graph, file)) {
    for (const auto &[position, macro] : layout.undefs)
      undefs[macro].push_back(position);
  }

  void run(std::vector<Finding> &findings) {
    for (const LineEdges &line : lines) {
      const Edge &edge = graph.edge(line.front());
      for (; passed <= edge.position; ++passed)
        if (layout.includes[passed].isSeparated)
          runStart = passed;
      if (!context.usableEdges.test(line.front()) || layout.includes[edge.position].isNext)
        continue;
      const bool isOnce =
          llvm::all_of(line, [&](EdgeId id) { return isIncludedOnlyOnce(graph, graph.edge(id)); });
      uint32_t earlier = NoId;
      for (const std::string &key : keysOf(line))
        if (const uint32_t last = replaceLast(key, edge.position); last != NoId)
          earlier = earlier == NoId ? last : std::max(earlier, last);
      if (earlier != NoId && (isOnce ? !isGuardReset(edge, earlier) : earlier >= runStart))
        findings.push_back(findingFor(line.front(), isOnce));
      // A header such as "pack_begin.h" counts as the macros and pragmas that it holds.
      if (const auto &header = graph.file(edge.to).layout; !isOnce && header && header->setsState)
        runStart = edge.position;
    }
  }

private:
  /// Two lines include the same file if they have the same text, or the same one target.
  SmallVector<std::string, 2> keysOf(const LineEdges &line) const {
    const Edge &edge = graph.edge(line.front());
    const File &header = graph.file(edge.to);
    SmallVector<std::string, 2> keys{(edge.isAngled ? "<" : "\"") + edge.spelling.str()};
    if (line.size() == 1 && header.realPaths.size() <= 1)
      keys.push_back("=" + (header.realPaths.empty() ? header.name : header.realPaths.front()));
    else if (line.size() == 1 && isStandardHeader(edge.spelling))
      keys.push_back("=" + header.name);
    return keys;
  }

  /// Notes a line, and returns the last one with its key in the same or an enclosing branch.
  uint32_t replaceLast(StringRef key, uint32_t position) {
    SmallVector<uint32_t, 1> &open = positions[key];
    while (!open.empty() && layout.includes[open.back()].branchEnd <= position)
      open.pop_back();
    open.push_back(position);
    return open.size() > 1 ? open[open.size() - 2] : NoId;
  }

  /// Whether the file undefines the header's guard, in order to read the header again.
  bool isGuardReset(const Edge &edge, uint32_t earlier) const {
    const auto &header = graph.file(edge.to).layout;
    const auto found = header ? undefs.find(header->guard.macro) : undefs.end();
    if (found == undefs.end())
      return false;
    const uint32_t *next = llvm::upper_bound(found->second, earlier);
    return next != found->second.end() && *next <= edge.position;
  }

  Finding findingFor(EdgeId id, bool isOnce) const {
    const std::string header = graph.targetName(graph.edge(id));
    Finding finding = context.findingOn(id, FindingKind::Duplicate,
                                        header + " is already included; delete this line");
    if (isOnce)
      finding.style.repair = StyleDetails::Repair::DeleteLine;
    else
      finding.style.obstacle = header + " is not known to have a guard, so it may be read twice";
    return finding;
  }

  CheckContext &context;
  const IncludeGraph &graph;
  const FileLayout &layout;
  const std::vector<LineEdges> lines;
  llvm::StringMap<SmallVector<uint32_t, 1>> positions, undefs;
  /// The first include that nothing separates from the current one, and the next to look at.
  uint32_t runStart = 0, passed = 0;
};

} // namespace

std::vector<LineEdges> literalIncludesOf(const IncludeGraph &graph, FileId file) {
  std::vector<LineEdges> lines;
  const auto &layout = graph.file(file).layout;
  for (const EdgeId id : graph.edgesFrom(file)) {
    const Edge &edge = graph.edge(id);
    if (edge.computed || edge.kind != EdgeKind::Include || !layout ||
        edge.position >= layout->includes.size())
      continue;
    if (lines.empty() || graph.edge(lines.back().front()).position != edge.position)
      lines.emplace_back();
    lines.back().push_back(id);
  }
  // The edge with the strongest evidence stands for its line.
  for (LineEdges &line : lines)
    std::iter_swap(line.begin(), std::ranges::min_element(
                                     line, {}, [&](EdgeId id) { return graph.edge(id).evidence; }));
  return lines;
}

std::vector<Finding> check(const UniqueOptions &options, CheckContext &context) {
  const std::vector<FileId> files = context.selectors.select(options.files).projectFiles();
  context.hasNoFileToCheck = files.empty();
  std::vector<Finding> findings;
  for (const FileId file : files)
    if (context.graph.edgesFrom(file).size() > 1 && context.graph.file(file).layout)
      DuplicateFinder(context, file).run(findings);
  return findings;
}

} // namespace layerlint
