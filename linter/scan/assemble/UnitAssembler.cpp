#include "scan/assemble/UnitAssembler.h"

namespace layerlint {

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

std::vector<CompileOptions> assembleUnits(const ScanState &state, const BuilderIds &ids,
                                          GraphBuilder &builder) {
  // The group of each visit gets the visit's own id, so that a unit's list of visits serves as its
  // list of groups. The lists that are no visits get empty groups.
  for (ListId id = 0; id < state.visitedBy.size(); ++id) {
    [[maybe_unused]] const uint32_t group = builder.addEdgeGroup(
        state.visitedBy[id] ? ids.edgesTakenIn(state, id) : SmallVector<EdgeId, 16>());
    assert(group == id && "the builder had groups already");
  }
  std::vector<CompileOptions> unitOptions;
  llvm::DenseMap<const CompileOptions *, uint32_t> optionIds;
  for (const auto &[unit, key, result] : state.units) {
    if (unit.kind == UnitKind::ResolvedOnly)
      continue;
    const auto [optionId, added] = optionIds.try_emplace(unit.compileOptions, unitOptions.size());
    if (added)
      unitOptions.push_back(*unit.compileOptions);
    builder.addUnit(
        {.source = ids.record.fileIds[unit.source],
         .evidence = unit.kind == UnitKind::Command ? Evidence::Active : Evidence::Inferred,
         .sourcePath = unit.path.str(),
         .folder = unit.folder.str(),
         .output = unit.output.str(),
         .options = optionId->second},
        result.visits);
  }
  return unitOptions;
}

} // namespace layerlint
