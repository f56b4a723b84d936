#include "scan/record/UnitRecorder.h"

#include <llvm/ADT/STLExtras.h>

#include <llvm/Support/xxhash.h>

namespace layerlint {

void UnitRecorder::start(const ScanUnit &next) {
  unbuiltFile = next.kind == UnitKind::Command ? NoId : next.source;
  current = &next;
  ++unit;
  outsideVisit.clear();
  outsideVisits.clear();
  projectFiles.clear();
  outsideFiles.clear();
  outcomes.clear();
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
  record.firstLine = uint32_t(lines.size());
  record.lineCount = uint32_t(summary.outline.includes.size());
  for (const IncludeLine &include : summary.outline.includes) {
    const bool isResolvable = !include.isDead && !include.header.empty();
    lines.push_back({.header = isResolvable ? tree.names().intern(include.header) : NoId,
                     .isNext = include.isNext,
                     .namesModule = isModuleName(include.header)});
  }
  return record;
}

void UnitRecorder::addExtra(const ResolvedInclude &resolved) {
  extras[resolved.file].insert(state.resolvedIncludes.intern(resolved));
}

void UnitRecorder::takeOutside(NodeId file, unsigned line, NameId header, NodeId target) {
  const ResolvedInclude resolved{file, ResolvedInclude::NotInOutline | line, target, header, 1};
  const auto [known, isNew] = outsideLines.try_emplace({file, line});
  if (isNew || state.resolvedIncludes[known->second] != resolved)
    known->second = state.resolvedIncludes.intern(resolved);
  if (outsideVisit.empty())
    outsideVisit.push_back(file);
  outsideVisit.push_back(known->second);
}

ListId UnitRecorder::finishOutsideVisit() {
  const ListId visit = state.lists.intern(outsideVisit);
  outsideVisit.clear();
  repeatOutside(visit);
  return visit;
}

// An unbuilt file only borrows its options, so nothing is forced on it.
void UnitRecorder::takeForced(NameId header, NodeId target) {
  if (current->kind == UnitKind::Command)
    addExtra({current->source,
              ResolvedInclude::Forced | tree.names().intern(current->compileOptions->forcingOption),
              target, header, 1});
}

bool UnitRecorder::takeImport(NodeId file, uint32_t position) {
  const Line &line = lines[files[file].firstLine + position];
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
NodeId UnitRecorder::targetInMainFile(NodeId file, const Line &line, NodeId clangsTarget) {
  return line.isNext && line.header != NoId ? resolveSkipped(file, line).file : clangsTarget;
}

ListId UnitRecorder::internVisit(NodeId file, ArrayRef<Outcome> ofLines,
                                 ArrayRef<ResolvedIncludeId> more) {
  SmallVector<uint32_t, 32> visit{file};
  for (const auto [position, outcome] : llvm::enumerate(ofLines))
    if (outcome.header != NoId)
      visit.push_back(state.resolvedIncludes.intern(
          {file, uint32_t(position), outcome.target, outcome.header, outcome.isTaken}));
  llvm::append_range(visit, more);
  return state.lists.intern(visit);
}

ListId UnitRecorder::finishVisit(NodeId file) {
  FileRecord &record = files[file];
  const auto ofLines = llvm::MutableArrayRef(outcomes).slice(record.firstOutcome, record.lineCount);
  for (const auto [position, outcome] : llvm::enumerate(ofLines)) {
    if (outcome.isTaken != 0)
      continue;
    if (const Line &line = lines[record.firstLine + position]; line.header != NoId)
      outcome = {line.header, resolveSkipped(file, line).file};
  }
  if (const auto extra = extras.find(file); extra != extras.end())
    return internVisit(file, ofLines, extra->second.getArrayRef());

  const uint64_t hash = llvm::xxh3_64bits(
      StringRef(reinterpret_cast<const char *>(ofLines.data()), ofLines.size() * sizeof(Outcome)));
  for (const auto [knownHash, visit] : llvm::zip(record.recentHashes, record.recentVisits))
    if (knownHash == hash)
      return visit;
  std::shift_right(record.recentHashes.begin(), record.recentHashes.end(), 1);
  std::shift_right(record.recentVisits.begin(), record.recentVisits.end(), 1);
  record.recentHashes.front() = hash;
  return record.recentVisits.front() = internVisit(file, ofLines, {});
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
  finishOutsideVisit();
  visits.reserve(projectFiles.size() + outsideVisits.size());
  constexpr size_t PrefetchDistance = 8;
  for (const auto [index, file] : llvm::enumerate(projectFiles)) {
    prefetch(projectFiles[std::min(index + PrefetchDistance, projectFiles.size() - 1)]);
    visits.push_back(finishVisit(file));
  }
  llvm::append_range(visits, outsideVisits);
  // Sorted, the lists of more units are equal.
  std::ranges::sort(lookedUpNames);
  return {.visits = std::move(visits),
          .outsideFiles = listOutsideFiles(),
          .lookedUpNames = state.lists.intern(lookedUpNames),
          .diagnostics = std::move(diagnostics)};
}

} // namespace layerlint
