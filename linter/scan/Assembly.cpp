#include "scan/Assembly.h"

#include "graph/GraphBuilder.h"
#include "scan/Diagnosis.h"
#include "support/Encoding.h"
#include "support/SparseSet.h"

namespace layerlint {
namespace {

class Assembler {
public:
  Assembler(const ScanState &state, FileRoles &roles, const ScanOptions &options, ScanLog &log)
      : state(state), tree(state.tree), roles(roles), options(options), log(log),
        fileIds(tree.size(), NoId), edgeIds(state.inclusions.size(), NoId) {}

  IncludeGraph run(ArrayRef<NodeId> listed) {
    const std::vector<InclusionId> used = sortedInclusions();
    noteUnknownIncludes(used);
    for (const NodeId file : listed)
      fileOf(file);
    for (const NodeId file : state.enteredFiles)
      if (roles.kindOf(file) != FileKind::Outside)
        fileOf(file); // Two build folders can hold files of one name; the first is kept.

    for (ArrayRef<InclusionId> rest = used; !rest.empty();) {
      const ArrayRef<InclusionId> line =
          rest.take_while([&](InclusionId id) { return lineKey(id) == lineKey(rest.front()); });
      addLine(line);
      rest = rest.drop_front(line.size());
    }
    addCommands();

    IncludeGraph graph = builder.finish();
    explainMissingHeaders(missing, graph, log);
    log.coverage.files =
        llvm::count_if(graph.fileIds(), [&](FileId id) { return graph.isBlamable(id); });
    std::ranges::sort(log.coverage.unfollowed, {}, [](const Problem &problem) {
      return std::tie(problem.file, problem.line, problem.cause);
    });
    return graph;
  }

private:
  std::pair<NodeId, uint32_t> lineKey(InclusionId id) const {
    return {state.inclusions[id].file, state.inclusions[id].position};
  }

  Evidence evidenceOf(InclusionId id) const {
    if (state.inclusions[id].isTaken == 0)
      return Evidence::Inactive;
    return state.usedBy[id] == UnitKind::Command ? Evidence::Active : Evidence::Inferred;
  }

  /// Ordered by line, and within a line by evidence.
  std::vector<InclusionId> sortedInclusions() const {
    std::vector<std::tuple<std::pair<NodeId, uint32_t>, Evidence, InclusionId>> keys;
    keys.reserve(state.usedInclusions.size());
    for (const InclusionId id : state.usedInclusions)
      keys.emplace_back(lineKey(id), evidenceOf(id), id);
    std::ranges::sort(keys);
    std::vector<InclusionId> ids;
    ids.reserve(keys.size());
    for (const auto &key : keys)
      ids.push_back(std::get<2>(key));
    return ids;
  }

  void noteUnknownIncludes(ArrayRef<InclusionId> used) {
    for (const NodeId file : state.enteredFiles) {
      for (const auto [position, include] : llvm::enumerate(tree[file].facts->outline.includes)) {
        if (!include.isComputed || include.isDead ||
            std::ranges::binary_search(used, std::pair(file, uint32_t(position)), {},
                                       [&](InclusionId id) { return lineKey(id); }))
          continue;
        withUnknownInclude.insert(file);
        if (roles.kindOf(file) == FileKind::Project)
          log.coverage.unfollowed.push_back(
              {roles.nameOf(file), include.line, "the header's name is computed"});
      }
    }
  }

  FileId fileOf(NodeId node) {
    if (fileIds[node] == NoId) {
      File file{roles.nameOf(node), tree[node].path, roles.kindOf(node),
                state.bestEntryOf(node).has_value(), withUnknownInclude.contains(node)};
      if (file.scanned)
        file.annotations = tree[node].facts->outline.annotations;
      fileIds[node] = builder.addFile(std::move(file));
    }
    return fileIds[node];
  }

  IncludeLine includeLineOf(const Inclusion &inclusion) const {
    const std::vector<IncludeLine> &lines = tree[inclusion.file].facts->outline.includes;
    if (inclusion.position < lines.size())
      return lines[inclusion.position];
    return {.line = inclusion.position & ~Inclusion::Unlisted, .column = 1, .length = 1};
  }

  /// A line has one target under each search path. Those that a command takes outrank those of
  /// skipped branches, and a header that is found outranks its absence elsewhere.
  void addLine(ArrayRef<InclusionId> answers) {
    auto isTaken = [&](InclusionId id) { return evidenceOf(id) != Evidence::Inactive; };
    if (isTaken(answers.front()))
      answers = answers.take_while(isTaken);
    const IncludeLine line = includeLineOf(state.inclusions[answers.front()]);
    for (const InclusionId id : answers) {
      const Inclusion &inclusion = state.inclusions[id];
      const Evidence grade = evidenceOf(id);
      const bool isOutranked =
          inclusion.target == NoId && llvm::any_of(answers, [&](InclusionId other) {
            return state.inclusions[other].target != NoId && evidenceOf(other) <= grade &&
                   state.inclusions[other].header == inclusion.header;
          });
      if (inclusion.target == NoId && (!isOutranked || grade == Evidence::Active))
        noteMissing(inclusion, line.line, grade);
      if (isOutranked)
        continue;
      const EdgeId edge = addEdge(inclusion, line, grade);
      if (isTaken(id))
        edgeIds[id] = edge;
    }
  }

  EdgeId addEdge(const Inclusion &inclusion, const IncludeLine &line, Evidence grade) {
    std::string spelling = toUtf8(tree.names()[inclusion.header].drop_front());
    const bool isLeaf =
        inclusion.target == NoId || roles.kindOf(inclusion.target) == FileKind::Outside;
    const FileId target = isLeaf ? builder.addLeaf(spelling) : fileOf(inclusion.target);
    return builder.addEdge({fileOf(inclusion.file), target, line.line, line.column, line.length,
                            grade, line.isComputed, std::move(spelling), line.condition});
  }

  void noteMissing(const Inclusion &inclusion, unsigned line, Evidence grade) {
    if (roles.kindOf(inclusion.file) != FileKind::Project)
      return;
    const std::string header = toUtf8(tree.names()[inclusion.header]);
    const std::string &file = roles.nameOf(inclusion.file);
    if (options.mayBeMissing(StringRef(header).drop_front()))
      ++log.coverage.allowedMissing;
    else if (grade == Evidence::Active)
      missing.push_back({file, line, header});
    else
      log.coverage.unfollowed.push_back({file, line, asWritten(header) + " is not found"});
  }

  void addCommands() {
    for (const ScannedUnit &scanned : state.units) {
      std::vector<EdgeId> edges;
      edges.reserve(scanned.result.inclusions.size());
      for (const InclusionId id : scanned.result.inclusions)
        if (edgeIds[id] != NoId)
          edges.push_back(edgeIds[id]);
      builder.addCommand(scanned.unit.kind == UnitKind::Command ? Evidence::Active
                                                                : Evidence::Inferred,
                         std::move(edges));
    }
  }

  const ScanState &state;
  const SourceTree &tree;
  FileRoles &roles;
  const ScanOptions &options;
  ScanLog &log;
  GraphBuilder builder;
  std::vector<FileId> fileIds;
  /// For the inclusions that were taken.
  std::vector<EdgeId> edgeIds;
  SparseSet withUnknownInclude;
  std::vector<MissingHeader> missing;
};

} // namespace

IncludeGraph assembleGraph(const ScanState &state, FileRoles &roles, ArrayRef<NodeId> listed,
                           const ScanOptions &options, ScanLog &log) {
  return Assembler(state, roles, options, log).run(listed);
}

} // namespace layerlint
