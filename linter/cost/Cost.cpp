// Each command's includes form a graph, with a further node on each line of the project. What a
// line or file saves is the size of the files that its node dominates.
#include "cost/Cost.h"

#include "graph/Dominators.h"
#include "support/FileTypes.h"
#include "support/Parallel.h"
#include "support/Paths.h"

#include <llvm/Support/FormatVariadic.h>

namespace layerlint {
namespace {

/// Adds up the cost of one thread's commands.
class CostCounter {
public:
  explicit CostCounter(const ReadGraph &reads)
      : total{.lines = std::vector<LineCost>(reads.lines.size()),
              .files = std::vector<FileCost>(reads.files.size())},
        reads(reads), nodeOfItem(reads.files.size() + reads.lines.size(), NoId) {}

  void add(const ReadGraph::Command &command) {
    buildGraph(command);
    sizes.clear();
    for (const uint32_t item : items)
      sizes.push_back(isFile(item) ? reads.files[item].size : 0);
    for (const uint32_t header : command.precompiled) {
      tree.build(items.size(), arcs, nodeOfItem[header]);
      for (const uint32_t node : tree.nodes())
        sizes[node] = 0;
    }

    tree.build(items.size(), arcs, Root);
    dominated = sizes;
    for (const uint32_t node : tree.nodes().drop_back())
      dominated[tree.parentOf(node)] += dominated[node];
    ++total.commands;
    total.bytes += dominated[Root];
    for (const uint32_t node : tree.nodes()) {
      if (!isFile(items[node])) {
        LineCost &line = total.lines[items[node] - reads.files.size()];
        line = {line.commands + 1, line.saves + dominated[node]};
        continue;
      }
      FileCost &file = total.files[items[node]];
      file = {file.commands + 1, file.saves + (node == Root ? 0 : dominated[node]),
              file.rebuilds + dominated[Root], file.bytesRead + sizes[node]};
    }
  }

  Cost total;

private:
  static constexpr uint32_t Root = 0;

  /// An item is a file, or else a line whose index follows those of the files.
  bool isFile(uint32_t item) const { return item < reads.files.size(); }

  uint32_t nodeOf(uint32_t item) {
    if (nodeOfItem[item] == NoId) {
      nodeOfItem[item] = items.size();
      items.push_back(item);
    }
    return nodeOfItem[item];
  }

  void buildGraph(const ReadGraph::Command &command) {
    for (const uint32_t item : items)
      nodeOfItem[item] = NoId;
    items.clear();
    arcs.clear();
    nodeOf(command.source);
    for (const uint32_t group : *command.groups) {
      for (const ReadGraph::Include &include : reads.groups[group]) {
        uint32_t from = nodeOf(include.from);
        if (include.line != NoId) {
          arcs.push_back({from, nodeOf(reads.files.size() + include.line)});
          from = arcs.back().to;
        }
        if (include.to != NoId)
          arcs.push_back({from, nodeOf(include.to)});
      }
    }
  }

  const ReadGraph &reads;
  /// The current command's graph: the node of each item, the item of each node, and the arcs.
  std::vector<uint32_t> nodeOfItem, items;
  std::vector<Arc> arcs;
  /// By node: its own bytes, and those of all that it dominates.
  std::vector<uint64_t> sizes, dominated;
  DominatorTree tree;
};

void addTo(Cost &total, const Cost &part) {
  total.commands += part.commands;
  total.bytes += part.bytes;
  for (auto [line, more] : llvm::zip_equal(total.lines, part.lines))
    line = {line.commands + more.commands, line.saves + more.saves};
  for (auto [file, more] : llvm::zip_equal(total.files, part.files))
    file = {file.commands + more.commands, file.saves + more.saves, file.rebuilds + more.rebuilds,
            file.bytesRead + more.bytesRead};
}

} // namespace

Cost computeCost(const ReadGraph &reads, unsigned jobs, CommandTest counts) {
  // Each thread has tables of the whole project's size, and more of them would gain little.
  constexpr unsigned MostThreads = 8;
  std::vector<CostCounter> counters(std::min(jobs, MostThreads), CostCounter(reads));
  parallelFor(counters.size(), reads.commands.size(), [&](unsigned worker, size_t index) {
    if (!counts || counts(reads.commands[index]))
      counters[worker].add(reads.commands[index]);
  });
  for (const CostCounter &counter : llvm::drop_begin(counters))
    addTo(counters.front().total, counter.total);
  return std::move(counters.front().total);
}

std::vector<uint32_t> dearestLines(const ReadGraph &reads, const Cost &cost,
                                   llvm::function_ref<bool(const ReadGraph::File &)> isWanted) {
  std::vector<uint32_t> order;
  for (const auto [index, line] : llvm::enumerate(reads.lines))
    if (cost.lines[index].commands != 0 && isWanted(reads.files[line.file]))
      order.push_back(index);
  std::ranges::sort(order, {}, [&](uint32_t index) {
    const ReadGraph::Line &line = reads.lines[index];
    return std::tuple(~cost.lines[index].saves, StringRef(reads.files[line.file].name), line.line);
  });
  return order;
}

std::vector<uint32_t> dearestFiles(const ReadGraph &reads, const Cost &cost,
                                   uint64_t FileCost::*figure) {
  std::vector<uint32_t> order;
  for (const auto [index, file] : llvm::enumerate(reads.files))
    if (cost.files[index].commands != 0 &&
        (file.kind == FileKind::Project || file.isIncludedByProject))
      order.push_back(index);
  std::ranges::sort(order, {}, [&](uint32_t index) {
    const ReadGraph::File &file = reads.files[index];
    return std::tuple(~(cost.files[index].*figure), StringRef(file.name), StringRef(file.path));
  });
  return order;
}

bool isWorthRemoving(const ReadGraph &reads, const Cost &cost, uint32_t line) {
  const StringRef file = reads.files[reads.lines[line].file].name;
  return cost.lines[line].saves != 0 &&
         !(isSourceFile(file) && stemOf(file) == stemOf(reads.lines[line].target));
}

std::string formatBytes(uint64_t bytes) {
  static constexpr std::array<StringRef, 5> Units{"B", "kB", "MB", "GB", "TB"};
  auto value = double(bytes);
  size_t unit = 0;
  for (; value >= 999.5 && unit + 1 < Units.size(); ++unit)
    value /= 1000;
  const std::string digits = llvm::formatv(value < 99.95 ? "{0:f1}" : "{0:f0}", value);
  StringRef number = digits;
  number.consume_back(".0");
  return (number + " " + Units[unit]).str();
}

std::string formatShare(uint64_t part, uint64_t whole) {
  const double percent = whole == 0 ? 0 : 100 * double(part) / double(whole);
  return part != 0 && percent < 0.05 ? "<0.1%" : llvm::formatv("{0:f1}%", percent).str();
}

} // namespace layerlint
