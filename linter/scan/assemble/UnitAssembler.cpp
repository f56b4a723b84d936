#include "scan/assemble/UnitAssembler.h"

#include "support/SparseSet.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace layerlint {
namespace {

/// Turns each `FileVisit` into an edge group of the graph, and each unit into a list of those.
class UnitAssembler {
public:
  UnitAssembler(const ScanState &state, BuilderIds &ids, GraphBuilder &builder)
      : state(state), ids(ids), builder(builder) {}

  std::vector<CompileOptions> run() {
    addEdgeGroups();
    if (ids.hasGuesses)
      addGroupsBehindGuesses();
    std::vector<SharedIds> groups = edgeGroupsOfUnits(state, ids.record);
    auto nextGroups = groups.begin();
    std::vector<CompileOptions> unitOptions;
    llvm::DenseMap<const CompileOptions *, uint32_t> optionIds;
    for (const ScannedUnit &scanned : state.units) {
      if (scanned.unit.kind == UnitKind::ResolvedOnly)
        continue;

      const ScanUnit &unit = scanned.unit;
      const auto [optionId, added] = optionIds.try_emplace(unit.compileOptions, unitOptions.size());
      if (added)
        unitOptions.push_back(*unit.compileOptions);
      builder.addUnit(
          {.source = ids.fileIds[unit.source],
           .evidence = unit.kind == UnitKind::Command ? Evidence::Active : Evidence::Inferred,
           .sourcePath = unit.path.str(),
           .folder = unit.folder.str(),
           .output = unit.output.str(),
           .options = optionId->second},
          std::move(*nextGroups++));
    }
    return unitOptions;
  }

private:
  /// Gives the group of each visit the visit's own id, so that a unit's list of visits serves as
  /// its list of groups. The lists that are no visits get empty groups.
  void addEdgeGroups() {
    for (ListId id = 0; id < state.visitedBy.size(); ++id) {
      const auto edges =
          state.visitedBy[id] ? ids.edgesTakenIn(state, id) : SmallVector<EdgeId, 16>();
      if (ids.hasGuesses &&
          llvm::any_of(edges, [&](EdgeId edge) { return builder.edge(edge).isGuessed; }))
        visitsWithGuesses.insert(id);
      [[maybe_unused]] const uint32_t group = builder.addEdgeGroup(edges);
      assert(group == id && "the builder had groups already");
    }
  }

  void addGroupsBehindGuesses() {
    // Visits that later edits add need ids below these groups.
    constexpr unsigned SpareGroups = 4096;
    for (unsigned left = SpareGroups; left > 0; --left)
      ids.record.visitLimit = builder.addEdgeGroup({});
    for (const auto [index, scanned] : llvm::enumerate(state.units))
      if (scanned.unit.kind != UnitKind::ResolvedOnly)
        if (const std::vector<EdgeId> edges = edgesBehindGuesses(scanned.result); !edges.empty())
          ids.record.groupsBehindGuesses[index] = builder.addEdgeGroup(edges);
    for (const auto [node, file] : llvm::enumerate(ids.fileIds))
      if (file != NoId && isBehindGuess.contains(file))
        ids.record.pin(node);
  }

  /// The preprocessor did not enter the guessed headers of a unit. These are the edges that it
  /// would surely have taken there, by which routes continue through them.
  std::vector<EdgeId> edgesBehindGuesses(const UnitResult &result) {
    std::vector<FileId> pending;
    for (const ListId visit : *result.visits)
      if (visitsWithGuesses.contains(visit))
        for (const EdgeId id : ids.edgesTakenIn(state, visit))
          pending.push_back(builder.edge(id).to);
    if (pending.empty())
      return {};
    enteredByUnit.clear();
    for (const ListId visit : *result.visits)
      if (const FileId file = ids.fileIds[state.visit(visit).file]; file != NoId)
        enteredByUnit.insert(file);

    std::vector<EdgeId> edges;
    while (!pending.empty()) {
      const FileId file = pending.back();
      pending.pop_back();
      if (!enteredByUnit.insert(file))
        continue;
      isBehindGuess.insert(file);
      for (const auto &[from, id] :
           std::ranges::equal_range(ids.unconditionalEdges, file, {}, &FileEdge::first)) {
        Edge &edge = builder.edge(id);
        edge.evidence = std::min(edge.evidence, Evidence::Inferred);
        edges.push_back(id);
        pending.push_back(edge.to);
      }
    }
    return edges;
  }

  const ScanState &state;
  BuilderIds &ids;
  GraphBuilder &builder;
  SparseSet visitsWithGuesses, isBehindGuess;
  /// The files that the current unit has entered, really or through a guess.
  SparseSet enteredByUnit;
};

} // namespace

SmallVector<EdgeId, 16> BuilderIds::edgesTakenIn(const ScanState &state, ListId visit) const {
  SmallVector<EdgeId, 16> edges;
  for (const ResolvedIncludeId id : state.visit(visit).includes) {
    if (edgeIds[id] != NoId && state.resolvedIncludes[id].isTaken != 0)
      edges.push_back(edgeIds[id]);
    else if (const auto implicit = record.implicitEdges.find(id);
             implicit != record.implicitEdges.end())
      llvm::append_range(edges, implicit->second);
  }
  return edges;
}

std::vector<SharedIds> edgeGroupsOfUnits(const ScanState &state, const AssemblyRecord &record) {
  std::vector<SharedIds> all;
  all.reserve(state.units.size());
  for (const auto [index, scanned] : llvm::enumerate(state.units)) {
    if (scanned.unit.kind == UnitKind::ResolvedOnly)
      continue;
    all.push_back(scanned.result.visits);
    if (const auto more = record.groupsBehindGuesses.find(index);
        more != record.groupsBehindGuesses.end()) {
      std::vector<uint32_t> groups = all.back()->vec();
      groups.push_back(more->second);
      all.back() = std::move(groups);
    }
  }
  return all;
}

std::vector<CompileOptions> assembleUnits(const ScanState &state, BuilderIds &ids,
                                          GraphBuilder &builder) {
  return UnitAssembler(state, ids, builder).run();
}

} // namespace layerlint
