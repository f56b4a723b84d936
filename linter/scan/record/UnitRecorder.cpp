#include "scan/record/UnitRecorder.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {

void UnitRecorder::start(const ScanUnit &next) {
  unbuiltFile = next.kind == UnitKind::Command ? NoId : next.source;
  ++unit;
  entered.clear();
  lookedUpNames.clear();
  result.entered.clear();
  result.resolvedIncludes.clear();
  result.lookedUpNames.clear();
  result.diagnostics.clear();
}

std::vector<UnitRecorder::Line> &UnitRecorder::loadLines(NodeId file) {
  if (file >= files.size())
    files.resize(tree.size());
  FileLines &known = files[file];
  known.isKnown = true;
  for (const IncludeLine &include : tree.summary(file).outline.includes) {
    const bool isResolvable = !include.isDead && !include.header.empty();
    known.lines.push_back({.header = isResolvable ? tree.names().intern(include.header) : NoId,
                           .isNext = include.isNext});
  }
  return known.lines;
}

void UnitRecorder::takeOutsideOutline(const ResolvedInclude &resolved) {
  result.resolvedIncludes.push_back(resolvedIncludes.intern(resolved));
}

void UnitRecorder::report(UnitDiagnostic diagnostic) {
  constexpr size_t MostOfOneKind = 20;
  const bool isRepeat = llvm::any_of(result.diagnostics, [&](const UnitDiagnostic &earlier) {
    return std::tie(earlier.kind, earlier.file, earlier.line, earlier.text) ==
           std::tie(diagnostic.kind, diagnostic.file, diagnostic.line, diagnostic.text);
  });
  const auto ofItsKind =
      size_t(std::ranges::count(result.diagnostics, diagnostic.kind, &UnitDiagnostic::kind));
  if (!isRepeat && ofItsKind < MostOfOneKind)
    result.diagnostics.push_back(std::move(diagnostic));
}

FoundHeader UnitRecorder::resolveSkipped(NodeId file, const Line &line) {
  if (!line.isNext && tree.names()[line.header].starts_with("\""))
    if (const FoundHeader found = finder.beside(tree[file].parent, line.header); found.file != NoId)
      return found;
  const FoundHeader first = finder.search(line.header);
  // An `#include_next` means the header that follows its own file on the search path.
  for (FoundHeader found = first; line.isNext && found.searchIndex != NoId;) {
    const bool isOwnFile = found.file == file;
    found = finder.search(line.header, found.searchIndex);
    if (isOwnFile && found.file != file)
      return found;
  }
  return first;
}

UnitResult UnitRecorder::finish() {
  distinct.clear();
  std::erase_if(result.resolvedIncludes,
                [&](ResolvedIncludeId id) { return !distinct.insert(id); });

  for (const NodeId file : result.entered) {
    for (auto [position, line] : llvm::enumerate(linesOf(file))) {
      if (line.takenIn == unit || line.header == NoId)
        continue;
      const FoundHeader found = resolveSkipped(file, line);
      noteLookup(found.baseName);
      result.resolvedIncludes.push_back(
          idOf(line.skipped, {file, uint32_t(position), found.file, line.header, 0}));
    }
  }
  // Copying gives vectors of the exact size, and leaves the buffers for the next unit.
  return result;
}

} // namespace layerlint
