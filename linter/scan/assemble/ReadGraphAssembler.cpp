#include "scan/assemble/ReadGraphAssembler.h"

#include "support/FileTypes.h"
#include "support/Paths.h"

#include <llvm/ADT/DenseSet.h>

#include <ranges>

namespace layerlint {
namespace {

/// CMake's command for MSVC has an ordinary object file as its output.
bool buildsPrecompiledHeader(const ScanUnit &unit) {
  const StringRef output = unit.output;
  return output.ends_with(".gch") || output.ends_with(".pch") || output.contains(".gch/") ||
         baseName(unit.path).starts_with("cmake_pch");
}

class ReadGraphAssembler {
public:
  ReadGraphAssembler(const ScanState &state, FileClassifier &classifier, const IncludeGraph &graph)
      : state(state), tree(state.tree), classifier(classifier), graph(graph),
        fileIds(tree.size(), NoId) {}

  ReadGraph run() {
    // A visit's id serves as its group's, so that a unit's list of visits needs no copy.
    reads.groups.resize(state.lists.size());
    for (const auto [visit, user] : llvm::enumerate(state.visitedBy))
      if (user == UnitKind::Command)
        addGroup(visit);

    llvm::DenseSet<NodeId> precompiled;
    for (const ScannedUnit &scanned : state.units)
      if (isCommand(scanned) && buildsPrecompiledHeader(scanned.unit)) {
        const SmallVector<NodeId, 1> forced = forcedHeadersOf(scanned);
        precompiled.insert(forced.empty() ? scanned.unit.source : forced.back());
      }
    for (const ScannedUnit &scanned : state.units)
      if (isCommand(scanned))
        addCommand(scanned, precompiled);
    return std::move(reads);
  }

private:
  static bool isCommand(const ScannedUnit &scanned) {
    return scanned.unit.kind == UnitKind::Command && scanned.result.hasEnteredFiles();
  }

  uint32_t fileOf(NodeId node) {
    if (fileIds[node] == NoId) {
      const FileKind kind = classifier.kindOf(node);
      fileIds[node] = reads.files.size();
      reads.files.push_back({kind == FileKind::Outside ? "" : classifier.nameOf(node),
                             tree[node].path, kind, tree[node].entry.status.size});
    }
    return fileIds[node];
  }

  std::string targetNameOf(const ResolvedInclude &resolved, unsigned line) const {
    if (const std::optional<FileId> file = graph.find(classifier.nameOf(resolved.file))) {
      // libc++ cannot search the iterators of `llvm::seq`.
      const auto ids = graph.edgesFrom(*file);
      const auto edges = std::views::iota(*ids.begin(), *ids.end());
      const auto edge = std::ranges::partition_point(
          edges, [&](EdgeId id) { return graph.edge(id).line < line; });
      if (edge != edges.end() && graph.edge(*edge).line == line)
        return graph.targetName(graph.edge(*edge));
    }
    return "<" + tidySpelling(tree.names()[resolved.header].drop_front()) + ">";
  }

  uint32_t lineOf(const ResolvedInclude &resolved, unsigned line) {
    const auto [known, isNew] = lineIds.try_emplace({resolved.file, line}, reads.lines.size());
    if (isNew)
      reads.lines.push_back({fileOf(resolved.file), line, targetNameOf(resolved, line)});
    return known->second;
  }

  void addGroup(ListId visit) {
    for (const ResolvedIncludeId id : state.visit(visit).includes) {
      const ResolvedInclude &resolved = state.resolvedIncludes[id];
      const FileSummary &summary = *tree.knownSummary(resolved.file);
      const IncludeLine *written = resolved.position < summary.outline.includes.size()
                                       ? &summary.outline.includes[resolved.position]
                                       : nullptr;
      // An import reads a compiled module, and not its text.
      if (resolved.isTaken == 0 || (written != nullptr && written->isImport))
        continue;
      ReadGraph::Include include{fileOf(resolved.file), NoId, NoId};
      if (summary.inProject && !resolved.isForced())
        include.line = lineOf(resolved, written != nullptr ? written->line : resolved.lineNumber());
      if (resolved.target != NoId)
        include.to = fileOf(resolved.target);
      if (include.to != NoId && classifier.kindOf(resolved.file) == FileKind::Project)
        nameTarget(reads.files[include.to], resolved);
      reads.groups[visit].push_back(include);
    }
  }

  /// Of several spellings, the first in order stands, whichever command ran first.
  void nameTarget(ReadGraph::File &target, const ResolvedInclude &resolved) const {
    target.isIncludedByProject = true;
    if (target.kind != FileKind::Outside)
      return;
    const std::string name = "<" + tidySpelling(tree.names()[resolved.header].drop_front()) + ">";
    if (target.name.empty() || name < target.name)
      target.name = name;
  }

  SmallVector<NodeId, 1> forcedHeadersOf(const ScannedUnit &scanned) const {
    SmallVector<NodeId, 1> headers;
    if (!scanned.result.visits->empty())
      for (const ResolvedIncludeId id : state.visit(scanned.result.visits->front()).includes)
        if (const ResolvedInclude &resolved = state.resolvedIncludes[id];
            resolved.isForced() && resolved.target != NoId)
          headers.push_back(resolved.target);
    return headers;
  }

  void addCommand(const ScannedUnit &scanned, llvm::DenseSet<NodeId> &precompiled) {
    const ScanUnit &unit = scanned.unit;
    std::string key = (unit.path + "\n" + unit.folder + "\n" + unit.output + "\n").str();
    key += std::to_string(repeats[key]++);
    ReadGraph::Command command{fileOf(unit.source), std::move(key), scanned.result.visits};
    for (const NodeId header : forcedHeadersOf(scanned)) {
      if (precompiled.contains(header) && !buildsPrecompiledHeader(unit))
        command.precompiled.push_back(fileOf(header));
      // If the database lacks the command that builds the header, its first user stands in.
      else if (unit.compileOptions->forcingOption == "-include-pch")
        precompiled.insert(header);
    }
    reads.commands.push_back(std::move(command));
  }

  const ScanState &state;
  const SourceTree &tree;
  FileClassifier &classifier;
  const IncludeGraph &graph;
  ReadGraph reads;
  /// By `NodeId`.
  std::vector<uint32_t> fileIds;
  llvm::DenseMap<std::pair<NodeId, unsigned>, uint32_t> lineIds;
  llvm::StringMap<unsigned> repeats;
};

} // namespace

ReadGraph assembleReadGraph(const ScanState &state, FileClassifier &classifier,
                            const IncludeGraph &graph) {
  return ReadGraphAssembler(state, classifier, graph).run();
}

} // namespace layerlint
