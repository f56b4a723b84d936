#include "scan/record/UnitRecorder.h"

#include <llvm/ADT/STLExtras.h>

#include <llvm/Support/xxhash.h>

namespace layerlint {

void UnitRecorder::start(const ScanUnit &next) {
  unbuiltFile = next.kind == UnitKind::Command ? NoId : next.source;
  ++unit;
  projectFiles.clear();
  outsideFiles.clear();
  lookedUpNames.clear();
  isLookedUp.clear();
  extras.clear();
  diagnostics.clear();
}

UnitRecorder::FileRecord &UnitRecorder::loadRecord(NodeId file) {
  if (file >= files.size())
    files.resize(tree.size());
  FileRecord &record = files[file];
  const FileSummary &summary = tree.summary(file);
  record.isLoaded = true;
  record.inProject = summary.inProject;
  record.lines.reserve(summary.outline.includes.size());
  for (const IncludeLine &include : summary.outline.includes) {
    const bool isResolvable = !include.isDead && !include.header.empty();
    record.lines.push_back({.header = isResolvable ? tree.names().intern(include.header) : NoId,
                            .isNext = include.isNext,
                            .namesModule = isModuleName(include.header)});
  }
  return record;
}

void UnitRecorder::addExtra(const ResolvedInclude &resolved) {
  extras[resolved.file].insert(state.resolvedIncludes.intern(resolved));
}

bool UnitRecorder::takeImport(NodeId file, uint32_t position) {
  const Line &line = recordOf(file).lines[position];
  if (line.header == NoId)
    return false;
  take(file, position, line.header, resolveSkipped(file, line).file);
  return !line.namesModule;
}

void UnitRecorder::report(UnitDiagnostic diagnostic) {
  constexpr size_t MostOfOneKind = 20;
  const bool isRepeat = llvm::any_of(diagnostics, [&](const UnitDiagnostic &earlier) {
    return std::tie(earlier.kind, earlier.file, earlier.line, earlier.text) ==
           std::tie(diagnostic.kind, diagnostic.file, diagnostic.line, diagnostic.text);
  });
  const auto ofItsKind =
      size_t(std::ranges::count(diagnostics, diagnostic.kind, &UnitDiagnostic::kind));
  if (!isRepeat && ofItsKind < MostOfOneKind)
    diagnostics.push_back(std::move(diagnostic));
}

FoundHeader UnitRecorder::resolveSkipped(NodeId file, const Line &line) {
  if (line.namesModule)
    return {}; // `ModuleIndex` finds its file once all units have run.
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

/// Clang treats an `#include_next` in the main file as `#include`. But an unbuilt header is the
/// main file only here, so its line gets the target that it has when the header is included.
NodeId UnitRecorder::resolveNextInMainFile(NodeId file, const Line &line, NodeId clangsTarget) {
  return line.header == NoId ? clangsTarget : resolveSkipped(file, line).file;
}

ListId UnitRecorder::finishVisit(NodeId file, FileRecord &record) {
  buffer.assign(1, file);
  for (auto [position, line] : llvm::enumerate(record.lines)) {
    if (line.takenIn == unit)
      buffer.push_back(line.taken.id);
    else if (line.header != NoId)
      buffer.push_back(idOf(line.skipped, {file, uint32_t(position),
                                           resolveSkipped(file, line).file, line.header, 0}));
  }
  if (const auto extra = extras.find(file); extra != extras.end())
    llvm::append_range(buffer, extra->second);

  const uint64_t hash = llvm::xxh3_64bits(
      StringRef(reinterpret_cast<const char *>(buffer.data()), buffer.size() * sizeof(uint32_t)));
  auto &[newest, older] = record.recentVisits;
  if (newest.hash != hash) {
    std::swap(newest, older);
    if (newest.hash != hash)
      newest = {hash, state.lists.intern(buffer)};
  }
  return newest.id;
}

/// Most units enter the same outside files as an earlier one, in another order. Their sum of hashes
/// finds that unit's list without sorting.
ListId UnitRecorder::listOutsideFiles() {
  uint64_t sum = 0;
  for (const NodeId file : outsideFiles)
    sum += llvm::hash_value(file);
  const auto [known, isNew] = outsideLists.try_emplace(sum);
  if (isNew) {
    std::ranges::sort(outsideFiles);
    known->second = state.lists.intern(outsideFiles);
  }
  return known->second;
}

UnitResult UnitRecorder::finish() {
  std::vector<ListId> visits;
  visits.reserve(projectFiles.size());
  for (const NodeId file : projectFiles)
    visits.push_back(finishVisit(file, files[file]));
  // Sorted, the lists of more units are equal.
  std::ranges::sort(lookedUpNames);
  return {.visits = std::move(visits),
          .outsideFiles = listOutsideFiles(),
          .lookedUpNames = state.lists.intern(lookedUpNames),
          .diagnostics = std::move(diagnostics)};
}

} // namespace layerlint
