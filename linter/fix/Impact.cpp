#include "fix/Impact.h"

#include <algorithm>

namespace layerlint {

Impact::Impact(const Codebase &codebase) : codebase(codebase) {
  for (const Edge &edge : codebase.graph().edges()) {
    const ast::Inclusion line{{edge.from, edge.line}, edge.to};
    allLines.add(line);
    if (edge.evidence != Evidence::Inactive)
      takenLines.add(line);
    if (edge.evidence == Evidence::Active)
      activeLines.add(line);
  }
}

std::vector<FileId> Impact::filesThatLoseHeaders(ArrayRef<Position> removed, const Edits &before,
                                                 const Edits &after) const {
  std::vector<FileId> files;
  for (const FileId file : codebase.includersOf(removed)) {
    auto losesIn = [&](const IncludeReachability &table) {
      return table.reachOf(file, after).size() < table.reachOf(file, before).size();
    };
    if (losesIn(takenLines) || losesIn(allLines))
      files.push_back(file);
  }
  std::ranges::sort(files, {}, [&](FileId file) { return codebase.pathOf(file); });
  return files;
}

bool Impact::isCompiledWith(FileId file, ArrayRef<Position> lines) const {
  const Reach reach = activeLines.reachOf(file, {});
  return llvm::any_of(
      lines, [&](Position line) { return line.file == file || reach.contains(line.file); });
}

} // namespace layerlint
