#include "scan/assemble/GraphAssembler.h"

#include "graph/GraphBuilder.h"
#include "scan/assemble/ScanProblems.h"

#include "support/SparseSet.h"

namespace layerlint {
namespace {

class GraphAssembler {
public:
  GraphAssembler(const ScanState &state, FileClassifier &classifier, const ScanOptions &options,
                 ScanLog &log)
      : state(state), tree(state.tree), classifier(classifier), options(options), log(log),
        fileIds(tree.size(), NoId), edgeIds(state.resolvedIncludes.size(), NoId) {}

  IncludeGraph run(ArrayRef<NodeId> listed, std::vector<CompileOptions> &unitOptions) {
    const std::vector<ResolvedIncludeId> used = sortedIncludes();
    noteUnknownIncludes(used);
    for (const NodeId file : listed)
      fileOf(file);
    for (const NodeId file : state.enteredFiles)
      if (classifier.kindOf(file) != FileKind::Outside)
        fileOf(file); // Two build folders can hold files of one name; the first is kept.

    for (ArrayRef<ResolvedIncludeId> rest = used; !rest.empty();) {
      const ArrayRef<ResolvedIncludeId> line = rest.take_while(
          [&](ResolvedIncludeId id) { return lineKey(id) == lineKey(rest.front()); });
      addLine(line);
      rest = rest.drop_front(line.size());
    }
    addUnits(unitOptions);

    IncludeGraph graph = builder.finish();
    reportMissingHeaders(missing, graph, log);
    log.coverage.files =
        llvm::count_if(graph.fileIds(), [&](FileId id) { return graph.isBlamable(id); });
    std::ranges::sort(log.coverage.unfollowed, {}, [](const Problem &problem) {
      return std::tie(problem.file, problem.line, problem.cause);
    });
    return graph;
  }

private:
  std::pair<NodeId, uint32_t> lineKey(ResolvedIncludeId id) const {
    return {state.resolvedIncludes[id].file, state.resolvedIncludes[id].position};
  }

  Evidence evidenceOf(ResolvedIncludeId id) const {
    if (state.resolvedIncludes[id].isTaken == 0)
      return Evidence::Inactive;
    return state.usedBy[id] == UnitKind::Command ? Evidence::Active : Evidence::Inferred;
  }

  /// The includes that some unit resolved, ordered by line, and within a line by evidence.
  std::vector<ResolvedIncludeId> sortedIncludes() const {
    std::vector<std::tuple<std::pair<NodeId, uint32_t>, Evidence, ResolvedIncludeId>> keys;
    keys.reserve(state.usedIncludes.size());
    for (const ResolvedIncludeId id : state.usedIncludes)
      keys.emplace_back(lineKey(id), evidenceOf(id), id);
    std::ranges::sort(keys);
    std::vector<ResolvedIncludeId> ids;
    ids.reserve(keys.size());
    for (const auto &key : keys)
      ids.push_back(std::get<2>(key));
    return ids;
  }

  void noteUnknownIncludes(ArrayRef<ResolvedIncludeId> used) {
    for (const NodeId file : state.enteredFiles) {
      for (const auto [position, include] : llvm::enumerate(tree[file].summary->outline.includes)) {
        if (!include.isComputed || include.isDead ||
            std::ranges::binary_search(used, std::pair(file, uint32_t(position)), {},
                                       [&](ResolvedIncludeId id) { return lineKey(id); }))
          continue;
        withUnknownInclude.insert(file);
        if (classifier.kindOf(file) == FileKind::Project)
          log.coverage.unfollowed.push_back(
              {classifier.nameOf(file), include.line, "the header's name is computed"});
      }
    }
  }

  FileId fileOf(NodeId node) {
    if (fileIds[node] == NoId) {
      File file{classifier.nameOf(node), tree[node].path, classifier.kindOf(node),
                state.bestEntryOf(node).has_value(), withUnknownInclude.contains(node)};
      if (file.scanned)
        file.annotations = tree[node].summary->outline.annotations;
      fileIds[node] = builder.addFile(std::move(file));
    }
    return fileIds[node];
  }

  IncludeLine includeLineOf(const ResolvedInclude &resolved) const {
    const std::vector<IncludeLine> &lines = tree[resolved.file].summary->outline.includes;
    if ((resolved.position & ResolvedInclude::NotInOutline) == 0) {
      assert(resolved.position < lines.size() && "a result outlived the outline that it refers to");
      return lines[resolved.position];
    }
    return {.line = resolved.position & ~ResolvedInclude::NotInOutline, .column = 1, .length = 1};
  }

  /// Adds the edges of one line, which may resolve differently in different units. If some unit
  /// takes the line, what it resolves to where it is skipped is ignored. If some unit finds the
  /// header, there is no edge for the units that do not.
  void addLine(ArrayRef<ResolvedIncludeId> resolutions) {
    auto isTaken = [&](ResolvedIncludeId id) { return evidenceOf(id) != Evidence::Inactive; };
    if (isTaken(resolutions.front()))
      resolutions = resolutions.take_while(isTaken);
    const IncludeLine line = includeLineOf(state.resolvedIncludes[resolutions.front()]);
    for (const ResolvedIncludeId id : resolutions) {
      const ResolvedInclude &resolved = state.resolvedIncludes[id];
      const Evidence grade = evidenceOf(id);
      const bool isOutranked =
          resolved.target == NoId && llvm::any_of(resolutions, [&](ResolvedIncludeId other) {
            return state.resolvedIncludes[other].target != NoId && evidenceOf(other) <= grade &&
                   state.resolvedIncludes[other].header == resolved.header;
          });
      if (resolved.target == NoId && (!isOutranked || grade == Evidence::Active))
        noteMissing(resolved, line.line, grade);
      if (isOutranked)
        continue;
      const EdgeId edge = addEdge(resolved, line, grade);
      if (isTaken(id))
        edgeIds[id] = edge;
    }
  }

  EdgeId addEdge(const ResolvedInclude &resolved, const IncludeLine &line, Evidence grade) {
    std::string spelling = tree.names()[resolved.header].drop_front().str();
    const bool isLeaf =
        resolved.target == NoId || classifier.kindOf(resolved.target) == FileKind::Outside;
    const FileId target = isLeaf ? builder.addLeaf(spelling) : fileOf(resolved.target);
    return builder.addEdge({fileOf(resolved.file), target, line.line, line.column, line.length,
                            grade, line.isComputed, std::move(spelling), line.condition,
                            resolved.target == NoId});
  }

  void noteMissing(const ResolvedInclude &resolved, unsigned line, Evidence grade) {
    if (classifier.kindOf(resolved.file) != FileKind::Project)
      return;
    const std::string header = tree.names()[resolved.header].str();
    const std::string &file = classifier.nameOf(resolved.file);
    if (options.mayBeMissing(StringRef(header).drop_front()))
      ++log.coverage.allowedMissing;
    else if (grade == Evidence::Active)
      missing.push_back({file, line, header});
    else
      log.coverage.unfollowed.push_back({file, line, asWritten(header) + " is not found"});
  }

  void addUnits(std::vector<CompileOptions> &unitOptions) {
    llvm::DenseMap<const CompileOptions *, uint32_t> optionIds;
    for (const ScannedUnit &scanned : state.units) {
      if (scanned.unit.kind == UnitKind::ResolvedOnly)
        continue;
      std::vector<EdgeId> edges;
      edges.reserve(scanned.result.resolvedIncludes.size());
      for (const ResolvedIncludeId id : scanned.result.resolvedIncludes)
        if (edgeIds[id] != NoId)
          edges.push_back(edgeIds[id]);
      const ScanUnit &unit = scanned.unit;
      const auto [optionId, added] = optionIds.try_emplace(unit.compileOptions, unitOptions.size());
      if (added)
        unitOptions.push_back(*unit.compileOptions);
      builder.addUnit(
          {.source = fileIds[unit.source],
           .evidence = unit.kind == UnitKind::Command ? Evidence::Active : Evidence::Inferred,
           .sourcePath = unit.path,
           .folder = unit.folder,
           .output = unit.output,
           .options = optionId->second},
          std::move(edges));
    }
  }

  const ScanState &state;
  const SourceTree &tree;
  FileClassifier &classifier;
  const ScanOptions &options;
  ScanLog &log;
  GraphBuilder builder;
  std::vector<FileId> fileIds;
  /// The edge for each `ResolvedInclude` that was taken, and `NoId` for the others.
  std::vector<EdgeId> edgeIds;
  SparseSet withUnknownInclude;
  std::vector<MissingHeader> missing;
};

} // namespace

IncludeGraph assembleGraph(const ScanState &state, FileClassifier &classifier,
                           ArrayRef<NodeId> listed, const ScanOptions &options, ScanLog &log,
                           std::vector<CompileOptions> &unitOptions) {
  return GraphAssembler(state, classifier, options, log).run(listed, unitOptions);
}

} // namespace layerlint
