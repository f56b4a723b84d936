#include "scan/Recorder.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {

void Recorder::start() {
  ++unit;
  entered.clear();
  sought.clear();
  result.entered.clear();
  result.inclusions.clear();
  result.sought.clear();
  result.remarks.clear();
}

std::vector<Recorder::Line> &Recorder::learnLines(NodeId file) {
  if (file >= files.size())
    files.resize(tree.size());
  FileLines &known = files[file];
  known.isKnown = true;
  for (const IncludeLine &include : tree.facts(file).outline.includes) {
    const bool isResolvable = !include.isDead && !include.header.empty();
    known.lines.push_back({.header = isResolvable ? tree.names().intern(include.header) : NoId,
                           .isNext = include.isNext});
  }
  return known.lines;
}

void Recorder::takeUnlisted(const Inclusion &inclusion) {
  result.inclusions.push_back(inclusions.intern(inclusion));
}

void Recorder::remark(Remark remark) {
  constexpr size_t MostRemarks = 20;
  const bool isRepeat = llvm::any_of(result.remarks, [&](const Remark &earlier) {
    return std::tie(earlier.kind, earlier.file, earlier.line, earlier.text) ==
           std::tie(remark.kind, remark.file, remark.line, remark.text);
  });
  const auto ofItsKind = size_t(std::ranges::count(result.remarks, remark.kind, &Remark::kind));
  if (!isRepeat && ofItsKind < MostRemarks)
    result.remarks.push_back(std::move(remark));
}

Found Recorder::resolveSkipped(NodeId file, const Line &line) {
  if (!line.isNext && tree.names()[line.header].starts_with("\""))
    if (const Found found = finder.beside(tree[file].parent, line.header); found.file != NoId)
      return found;
  Found found = finder.search(line.header);
  while (line.isNext && found.file == file && found.searchIndex != NoId)
    found = finder.search(line.header, found.searchIndex);
  return found;
}

UnitResult Recorder::finish() {
  distinct.clear();
  std::erase_if(result.inclusions, [&](InclusionId id) { return !distinct.insert(id); });

  for (const NodeId file : result.entered) {
    for (auto [position, line] : llvm::enumerate(linesOf(file))) {
      if (line.takenIn == unit || line.header == NoId)
        continue;
      const Found found = resolveSkipped(file, line);
      seek(found.baseName);
      result.inclusions.push_back(
          recall(line.skipped, {file, uint32_t(position), found.file, line.header, 0}));
    }
  }
  return result; // A copy: it fits exactly, and the buffers keep their capacity for the next unit.
}

} // namespace layerlint
