#include "scan/Assembly.h"

#include "graph/GraphBuilder.h"
#include "scan/Diagnosis.h"
#include "support/Encoding.h"
#include "support/Marks.h"

namespace layerlint {
namespace {

class Assembler {
public:
  Assembler(const ScanState &state, FileRoles &roles, const ScanOptions &options, ScanLog &log)
      : state(state), tree(state.tree), roles(roles), options(options), log(log),
        fileIds(tree.size(), NoId), evidence(state.inclusions.size()),
        edgeIds(state.inclusions.size(), NoId) {}

  IncludeGraph run(ArrayRef<NodeId> listed) {
    gradeInclusions();
    const std::vector<InclusionId> used = usedInclusions();
    noteUnknownIncludes(used);
    for (const NodeId file : listed)
      fileOf(file);
    for (const NodeId file : enteredFiles)
      if (roles.kindOf(file) != FileKind::Outside)
        fileOf(file);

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

  void gradeInclusions() {
    for (const ScannedUnit &scanned : state.units) {
      const Evidence ofUnit =
          scanned.unit.kind == UnitKind::Command ? Evidence::Active : Evidence::Inferred;
      for (const InclusionId id : scanned.result.inclusions) {
        const Evidence here = state.inclusions[id].isTaken != 0 ? ofUnit : Evidence::Inactive;
        evidence[id] = std::min(evidence[id].value_or(here), here);
      }
      for (const NodeId file : scanned.result.entered)
        if (entered.insert(file))
          enteredFiles.push_back(file);
    }
    // Two build folders can hold files of one name; the order decides which path is kept.
    std::ranges::sort(enteredFiles, {}, [&](NodeId file) { return StringRef(tree[file].path); });
  }

  /// Ordered by line, and within a line by evidence.
  std::vector<InclusionId> usedInclusions() const {
    std::vector<InclusionId> used;
    for (InclusionId id = 0; id < evidence.size(); ++id)
      if (evidence[id])
        used.push_back(id);
    std::ranges::sort(used, {}, [&](InclusionId id) {
      return std::tuple(lineKey(id), evidence[id], tree.names()[state.inclusions[id].header]);
    });
    return used;
  }

  void noteUnknownIncludes(ArrayRef<InclusionId> used) {
    for (const NodeId file : enteredFiles) {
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
      File file{roles.nameOf(node), tree[node].path, roles.kindOf(node), entered.contains(node),
                withUnknownInclude.contains(node)};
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
    if (evidence[answers.front()] != Evidence::Inactive)
      answers =
          answers.take_while([&](InclusionId id) { return evidence[id] != Evidence::Inactive; });
    const IncludeLine line = includeLineOf(state.inclusions[answers.front()]);
    for (const InclusionId id : answers) {
      const Inclusion &inclusion = state.inclusions[id];
      const bool isOutranked =
          inclusion.target == NoId && llvm::any_of(answers, [&](InclusionId other) {
            return state.inclusions[other].target != NoId && evidence[other] <= evidence[id] &&
                   state.inclusions[other].header == inclusion.header;
          });
      const Evidence grade = evidence[id].value_or(Evidence::Inactive);
      if (inclusion.target == NoId && (!isOutranked || grade == Evidence::Active))
        noteMissing(inclusion, line.line, grade);
      if (!isOutranked)
        edgeIds[id] = addEdge(inclusion, line, grade);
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
        if (evidence[id] != Evidence::Inactive && edgeIds[id] != NoId)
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
  /// The best over all units; nothing for an inclusion that only the cache remembers.
  std::vector<std::optional<Evidence>> evidence;
  std::vector<EdgeId> edgeIds;
  Marks entered, withUnknownInclude;
  std::vector<NodeId> enteredFiles;
  std::vector<MissingHeader> missing;
};

} // namespace

IncludeGraph assembleGraph(const ScanState &state, FileRoles &roles, ArrayRef<NodeId> listed,
                           const ScanOptions &options, ScanLog &log) {
  return Assembler(state, roles, options, log).run(listed);
}

} // namespace layerlint
