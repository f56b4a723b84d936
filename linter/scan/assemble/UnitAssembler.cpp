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
  UnitAssembler(const ScanState &state, const BuilderIds &ids, GraphBuilder &builder)
      : state(state), ids(ids), builder(builder), edgeGroups(state.lists.size(), NotMade) {}

  std::vector<CompileOptions> run() {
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
           .sourcePath = unit.path,
           .folder = unit.folder,
           .output = unit.output,
           .options = optionId->second},
          edgeGroupsOf(scanned.result));
    }
    return unitOptions;
  }

private:
  static constexpr uint32_t NotMade = NoId - 1;

  std::vector<EdgeId> takenEdges(ListId visit) const {
    std::vector<EdgeId> edges;
    for (const ResolvedIncludeId id : state.visit(visit).includes)
      if (ids.edgeIds[id] != NoId && state.resolvedIncludes[id].isTaken != 0)
        edges.push_back(ids.edgeIds[id]);
    return edges;
  }

  uint32_t makeEdgeGroup(ListId visit) {
    const std::vector<EdgeId> edges = takenEdges(visit);
    if (ids.hasGuesses &&
        llvm::any_of(edges, [&](EdgeId id) { return builder.edge(id).isGuessed; }))
      visitsWithGuesses.insert(visit);
    return edges.empty() ? NoId : builder.addEdgeGroup(edges);
  }

  std::vector<uint32_t> edgeGroupsOf(const UnitResult &result) {
    std::vector<uint32_t> groups;
    groups.reserve(result.visits.size());
    for (const ListId visit : result.visits) {
      if (edgeGroups[visit] == NotMade)
        edgeGroups[visit] = makeEdgeGroup(visit);
      if (edgeGroups[visit] != NoId)
        groups.push_back(edgeGroups[visit]);
    }
    if (ids.hasGuesses)
      if (const std::vector<EdgeId> edges = edgesBehindGuesses(result); !edges.empty())
        groups.push_back(builder.addEdgeGroup(edges));
    return groups;
  }

  /// The preprocessor did not enter the guessed headers of a unit. These are the edges that it
  /// would surely have taken there, by which routes continue through them.
  std::vector<EdgeId> edgesBehindGuesses(const UnitResult &result) {
    std::vector<FileId> pending;
    for (const ListId visit : result.visits)
      if (visitsWithGuesses.contains(visit))
        for (const EdgeId id : takenEdges(visit))
          pending.push_back(builder.edge(id).to);
    if (pending.empty())
      return {};
    enteredByUnit.clear();
    for (const ListId visit : result.visits)
      enteredByUnit.insert(ids.fileIds[state.visit(visit).file]);

    std::vector<EdgeId> edges;
    while (!pending.empty()) {
      const FileId file = pending.back();
      pending.pop_back();
      if (!enteredByUnit.insert(file))
        continue;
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
  const BuilderIds &ids;
  GraphBuilder &builder;
  /// The builder's edge group for each `FileVisit`: `NotMade` before its first use, and `NoId` if
  /// it takes no edge.
  std::vector<uint32_t> edgeGroups;
  SparseSet visitsWithGuesses;
  /// The files that the current unit has entered, really or through a guess.
  SparseSet enteredByUnit;
};

} // namespace

std::vector<CompileOptions> assembleUnits(const ScanState &state, const BuilderIds &ids,
                                          GraphBuilder &builder) {
  return UnitAssembler(state, ids, builder).run();
}

} // namespace layerlint
