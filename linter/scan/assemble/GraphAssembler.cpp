#include "scan/assemble/GraphAssembler.h"

#include "graph/Components.h"
#include "graph/GraphBuilder.h"
#include "scan/assemble/ScanProblems.h"
#include "support/Paths.h"

#include "support/SparseSet.h"

namespace layerlint {
namespace {

using FileEdge = std::pair<FileId, EdgeId>;

class GraphAssembler {
public:
  GraphAssembler(const GraphInput &input, ScanLog &log)
      : state(input.state), tree(state.tree), classifier(input.classifier), guesser(input.guesser),
        modules(input.modules), options(input.options), log(log), fileIds(tree.size(), NoId),
        edgeIds(state.resolvedIncludes.size(), NoId), edgeGroups(state.lists.size(), NotMade) {}

  IncludeGraph run(ArrayRef<NodeId> listed, std::vector<CompileOptions> &unitOptions) {
    builder.reserve(listed.size() + state.enteredFiles.size() / 4, state.usedIncludes.size());
    std::vector<NodeId> files = listed.vec();
    for (const NodeId file : listed)
      isListed.insert(file);
    llvm::copy_if(state.enteredFiles, std::back_inserter(files), [&](NodeId file) {
      return !isListed.contains(file) && classifier.kindOf(file) != FileKind::Outside;
    });
    // Two build folders can hold files of one name, of which the first is kept.
    for (const NodeId file : files)
      fileOf(file);

    std::vector<Arc> fileToInclude;
    fileToInclude.reserve(state.usedIncludes.size());
    for (const ResolvedIncludeId id : state.usedIncludes)
      fileToInclude.push_back({state.resolvedIncludes[id].file, id});
    const Adjacency includesOf(tree.size(), fileToInclude);
    std::vector<ResolvedIncludeId> includes;
    for (const NodeId file : files) {
      includes.clear();
      for (const uint32_t arc : includesOf[file])
        includes.push_back(fileToInclude[arc].to);
      if (state.bestEntryOf(file))
        addLines(file, includes);
    }
    if (hasGuesses)
      llvm::sort(unconditionalEdges);
    addUnits(unitOptions);

    IncludeGraph graph = builder.finish();
    reportMissingHeaders(missing, state, graph, log);
    log.coverage.files =
        llvm::count_if(graph.fileIds(), [&](FileId id) { return graph.isBlamable(id); });
    std::ranges::sort(log.coverage.unfollowed, {}, [](const Problem &problem) {
      return std::tie(problem.file, problem.line, problem.cause);
    });
    return graph;
  }

private:
  static constexpr uint32_t NotMade = NoId - 1;

  uint32_t positionOf(ResolvedIncludeId id) const { return state.resolvedIncludes[id].position; }

  Evidence evidenceOf(ResolvedIncludeId id) const {
    if (state.resolvedIncludes[id].isTaken == 0)
      return Evidence::Inactive;
    return state.usedBy[id] == UnitKind::Command ? Evidence::Active : Evidence::Inferred;
  }

  /// Adds the edges of a file that some unit entered, given all that its lines resolved to.
  void addLines(NodeId file, llvm::MutableArrayRef<ResolvedIncludeId> includes) {
    std::ranges::sort(includes, {}, [&](ResolvedIncludeId id) {
      return std::tuple(positionOf(id), evidenceOf(id), id);
    });
    for (ArrayRef<ResolvedIncludeId> rest = includes; !rest.empty();) {
      const ArrayRef<ResolvedIncludeId> line = rest.take_while(
          [&](ResolvedIncludeId id) { return positionOf(id) == positionOf(rest.front()); });
      addLine(line);
      rest = rest.drop_front(line.size());
    }

    for (const auto [position, include] : llvm::enumerate(tree[file].summary->outline.includes)) {
      if (!include.isComputed || include.isDead ||
          std::ranges::binary_search(includes, position, {},
                                     [&](ResolvedIncludeId id) { return size_t{positionOf(id)}; }))
        continue;
      builder.file(fileOf(file)).hasUnknownInclude = true;
      if (classifier.kindOf(file) == FileKind::Project)
        log.coverage.unfollowed.push_back(
            {classifier.nameOf(file), include.line, "the header's name is computed"});
    }
  }

  FileId fileOf(NodeId node) {
    if (fileIds[node] == NoId) {
      File file{classifier.nameOf(node), tree[node].path, classifier.kindOf(node),
                state.bestEntryOf(node).has_value()};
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

  bool isFound(ResolvedIncludeId id) const { return state.resolvedIncludes[id].target != NoId; }

  /// Adds the edges of one line, which may resolve differently in different units. If some unit
  /// takes the line and finds the header, what the line resolves to where it is skipped is ignored.
  void addLine(ArrayRef<ResolvedIncludeId> resolutions) {
    auto isTaken = [&](ResolvedIncludeId id) { return evidenceOf(id) != Evidence::Inactive; };
    const ArrayRef<ResolvedIncludeId> taken = resolutions.take_while(isTaken);
    if (llvm::any_of(taken, [&](ResolvedIncludeId id) { return isFound(id); }))
      resolutions = taken;

    const ResolvedInclude &first = state.resolvedIncludes[resolutions.front()];
    const IncludeLine line = includeLineOf(first);
    if (isModuleName(tree.names()[first.header]))
      return addModuleImport(resolutions.front(), line);
    for (const ResolvedIncludeId id : resolutions) {
      if (isFound(id))
        edgeIds[id] = addEdge(id, line, targetOf(state.resolvedIncludes[id]));
      else if (isTaken(id) || taken.empty())
        addMissing(id, line, resolutions);
    }
    if (resolutions.size() == 1 && line.condition.empty() && edgeIds[resolutions.front()] != NoId)
      unconditionalEdges.push_back({fileOf(first.file), edgeIds[resolutions.front()]});
  }

  void addModuleImport(ResolvedIncludeId id, const IncludeLine &line) {
    const ResolvedInclude &resolved = state.resolvedIncludes[id];
    for (const NodeId file : modules.filesDeclaring(resolved))
      edgeIds[id] = addEdge(id, line, fileOf(file));
    if (edgeIds[id] == NoId && modules.isWorthMentioning(resolved) &&
        classifier.kindOf(resolved.file) == FileKind::Project)
      log.coverage.unfollowed.push_back(
          {.file = classifier.nameOf(resolved.file),
           .line = line.line,
           .cause = "no file of the project declares the module " + line.header.substr(1),
           .unit = "import"});
  }

  FileId leafOf(NameId header) {
    const auto [entry, added] = leaves.try_emplace(header);
    if (added)
      entry->second = builder.addLeaf(tree.names()[header].drop_front());
    return entry->second;
  }

  FileId targetOf(const ResolvedInclude &resolved) {
    const StringRef spelling = tree.names()[resolved.header].drop_front();
    const FileKind kind = classifier.kindOf(resolved.target);
    const FileId target =
        kind == FileKind::Outside ? leafOf(resolved.header) : fileOf(resolved.target);
    if (kind != FileKind::Project)
      addAliases(target, spelling, tree[resolved.target].path);
    return target;
  }

  /// Keeps "../two/x.h" from getting round a rule on `<two/**>`. `path` is empty if the header is
  /// not found.
  void addAliases(FileId header, StringRef spelling, StringRef path) {
    if (!spelling.contains("..") && !isAbsolute(spelling))
      return;
    const std::string tidy = tidySpelling(spelling);
    if (!isPathLikeSpelling(tidy))
      return;
    Strings aliases = guesser.spellingsOf(path.empty() ? tidy : path);
    StringRef tail = tidy;
    while (tail.consume_front("../"))
      continue;
    aliases.push_back(tail.str());
    Strings &known = builder.file(header).aliases;
    for (std::string &alias : aliases)
      if (!llvm::is_contained(known, alias))
        known.push_back(std::move(alias));
  }

  /// Adds the edge for a header that is not found: to the file that is guessed, else to the path
  /// that the header would have, else to its spelling.
  void addMissing(ResolvedIncludeId id, const IncludeLine &line,
                  ArrayRef<ResolvedIncludeId> resolutions) {
    const ResolvedInclude &resolved = state.resolvedIncludes[id];
    const NodeId guess = guesser.guess(resolved);
    bool isFoundElsewhere = false, isGuessConfirmed = false;
    for (const ResolvedIncludeId otherId : resolutions) {
      const ResolvedInclude &other = state.resolvedIncludes[otherId];
      if (isFound(otherId) && evidenceOf(otherId) <= evidenceOf(id) &&
          other.header == resolved.header) {
        isFoundElsewhere = true;
        isGuessConfirmed = isGuessConfirmed || other.target == guess;
      }
    }
    if (!isFoundElsewhere || evidenceOf(id) == Evidence::Active)
      noteMissing(id, line.line, guess);
    if (isFoundElsewhere && !isGuessConfirmed)
      return;
    edgeIds[id] = addEdge(id, line, guess != NoId ? fileOf(guess) : placeholderFor(resolved));
    builder.edge(edgeIds[id]).isGuessed = guess != NoId;
    hasGuesses = hasGuesses || guess != NoId;
  }

  FileId placeholderFor(const ResolvedInclude &resolved) {
    const StringRef spelling = tree.names()[resolved.header].drop_front();
    const std::string path = guesser.expectedPath(resolved);
    const std::optional<std::string> name =
        path.empty() ? std::nullopt : tree.workspace().nameOf(path);
    const FileId file = name ? builder.addFile({.name = *name,
                                                .path = path,
                                                .kind = FileKind::Excluded,
                                                .scanned = false,
                                                .isMissing = true})
                             : leafOf(resolved.header);
    addAliases(file, spelling, path);
    return file;
  }

  EdgeId addEdge(ResolvedIncludeId id, const IncludeLine &line, FileId target) {
    const ResolvedInclude &resolved = state.resolvedIncludes[id];
    return builder.addEdge({.from = fileOf(resolved.file),
                            .to = target,
                            .line = line.line,
                            .column = line.column,
                            .length = line.length,
                            .evidence = evidenceOf(id),
                            .computed = line.isComputed,
                            .spelling = tree.names()[resolved.header].drop_front().str(),
                            .condition = line.condition,
                            .isMissing = resolved.target == NoId && !isModuleName(line.header),
                            .kind = line.isImport ? EdgeKind::Import : EdgeKind::Include});
  }

  void noteMissing(ResolvedIncludeId id, unsigned line, NodeId guess) {
    const ResolvedInclude &resolved = state.resolvedIncludes[id];
    if (classifier.kindOf(resolved.file) != FileKind::Project)
      return;
    const StringRef header = tree.names()[resolved.header];
    const std::string &file = classifier.nameOf(resolved.file);
    if (options.mayBeMissing(header.drop_front()))
      log.coverage.allowedMissing += guess == NoId ? 1 : 0;
    else if (evidenceOf(id) == Evidence::Active)
      missing.push_back({id, file, line, guess == NoId ? "" : classifier.nameOf(guess)});
    else if (guess == NoId)
      log.coverage.unfollowed.push_back({file, line, asWritten(header) + " is not found"});
  }

  std::vector<EdgeId> takenEdges(ListId visit) const {
    std::vector<EdgeId> edges;
    for (const ResolvedIncludeId id : state.visit(visit).includes)
      if (edgeIds[id] != NoId && state.resolvedIncludes[id].isTaken != 0)
        edges.push_back(edgeIds[id]);
    return edges;
  }

  uint32_t makeEdgeGroup(ListId visit) {
    const std::vector<EdgeId> edges = takenEdges(visit);
    if (hasGuesses && llvm::any_of(edges, [&](EdgeId id) { return builder.edge(id).isGuessed; }))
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
    if (hasGuesses)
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
      enteredByUnit.insert(fileIds[state.visit(visit).file]);

    std::vector<EdgeId> edges;
    while (!pending.empty()) {
      const FileId file = pending.back();
      pending.pop_back();
      if (!enteredByUnit.insert(file))
        continue;
      for (const auto &[from, id] :
           std::ranges::equal_range(unconditionalEdges, file, {}, &FileEdge::first)) {
        Edge &edge = builder.edge(id);
        edge.evidence = std::min(edge.evidence, Evidence::Inferred);
        edges.push_back(id);
        pending.push_back(edge.to);
      }
    }
    return edges;
  }

  void addUnits(std::vector<CompileOptions> &unitOptions) {
    llvm::DenseMap<const CompileOptions *, uint32_t> optionIds;
    for (const ScannedUnit &scanned : state.units) {
      if (scanned.unit.kind == UnitKind::ResolvedOnly)
        continue;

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
          edgeGroupsOf(scanned.result));
    }
  }

  const ScanState &state;
  const SourceTree &tree;
  FileClassifier &classifier;
  HeaderGuesser &guesser;
  ModuleIndex &modules;
  const ScanOptions &options;
  ScanLog &log;
  GraphBuilder builder;
  std::vector<FileId> fileIds;
  /// The edge for each `ResolvedInclude`, or `NoId` if it has none.
  std::vector<EdgeId> edgeIds;
  /// The edges of the lines that are under no `#if` and have one target, each with its file.
  std::vector<FileEdge> unconditionalEdges;
  bool hasGuesses = false;
  SparseSet enteredByUnit;
  /// The builder's edge group for each `FileVisit`: `NotMade` before its first use, and `NoId` if
  /// it takes no edge.
  std::vector<uint32_t> edgeGroups;
  SparseSet isListed, visitsWithGuesses;
  /// The leaf for each header name.
  llvm::DenseMap<NameId, FileId> leaves;
  std::vector<MissingHeader> missing;
};

} // namespace

IncludeGraph assembleGraph(const GraphInput &input, ScanLog &log,
                           std::vector<CompileOptions> &unitOptions) {
  return GraphAssembler(input, log).run(input.listed, unitOptions);
}

} // namespace layerlint
