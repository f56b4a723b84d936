#include "cost/Growth.h"

#include <llvm/ADT/StringSet.h>

namespace layerlint {
namespace {

/// The cost of the commands that `other` has too.
Cost costOfSharedCommands(const ReadGraph &reads, const ReadGraph &other, unsigned jobs) {
  llvm::StringSet<> keys;
  for (const ReadGraph::Command &command : other.commands)
    keys.insert(command.key);
  return computeCost(reads, jobs,
                     [&](const ReadGraph::Command &c) { return keys.contains(c.key); });
}

std::string keyOfLine(const ReadGraph &reads, const ReadGraph::Line &line) {
  return reads.files[line.file].name + '\n' + line.target;
}

} // namespace

std::string Growth::describe() const {
  if (after == before)
    return "as much as before";
  const uint64_t difference = std::max(after, before) - std::min(after, before);
  return formatBytes(difference) + (after > before ? " more" : " less") + " than before (" +
         formatShare(difference, before) + ")";
}

Growth growthBetween(const ReadGraph &base, const ReadGraph &head, unsigned jobs) {
  const Cost before = costOfSharedCommands(base, head, jobs);
  const Cost after = costOfSharedCommands(head, base, jobs);
  Growth growth{before.bytes, after.bytes, head.commands.size() - after.commands};

  llvm::StringSet<> oldLines;
  for (const auto [line, cost] : llvm::zip_equal(base.lines, before.lines))
    if (cost.commands != 0)
      oldLines.insert(keyOfLine(base, line));
  llvm::StringMap<std::pair<uint64_t, FileCost>> oldFiles;
  for (const auto [file, cost] : llvm::zip_equal(base.files, before.files))
    if (cost.commands != 0)
      oldFiles[file.name] = {file.size, cost};

  // What nothing but new lines bring in, by the name of their target.
  llvm::StringMap<uint64_t> newBytes;
  for (const auto [file, cost] : llvm::zip_equal(head.files, after.files)) {
    const auto [oldSize, oldCost] = oldFiles.lookup(file.name);
    if (file.name.empty())
      continue;
    if (cost.commands > oldCost.commands)
      newBytes[file.name] = cost.saves - std::min(cost.saves, oldCost.saves);
    if (oldCost.commands != 0 && file.size > oldSize)
      growth.causes.push_back(
          {.file = file.name, .bytes = (file.size - oldSize) * oldCost.commands});
  }
  for (const auto [line, cost] : llvm::zip_equal(head.lines, after.lines)) {
    const ReadGraph::File &file = head.files[line.file];
    // The lines of a header that was not read before follow from the line that now includes it.
    if (cost.commands == 0 || file.kind != FileKind::Project || !oldFiles.contains(file.name) ||
        oldLines.contains(keyOfLine(head, line)))
      continue;
    // Two new lines to one header each save nothing, though together they cost all of it.
    if (const uint64_t bytes = cost.saves != 0 ? cost.saves : newBytes.lookup(line.target))
      growth.causes.push_back({file.name, line.line, line.target, bytes});
  }
  std::ranges::sort(growth.causes, {}, [](const Growth::Cause &cause) {
    return std::tuple(~cause.bytes, StringRef(cause.file), cause.line);
  });
  return growth;
}

} // namespace layerlint
