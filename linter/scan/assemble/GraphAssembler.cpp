#include "scan/assemble/GraphAssembler.h"

#include "graph/Components.h"
#include "graph/GraphBuilder.h"
#include "scan/assemble/ScanProblems.h"
#include "scan/assemble/UnitAssembler.h"
#include "support/Paths.h"
#include "support/SparseSet.h"

namespace layerlint {
namespace {

/// Adds the files and their edges to a `GraphBuilder`, and collects the headers that are not found.
class GraphAssembler {
public:
  GraphAssembler(const GraphInput &input, ScanLog &log)
      : state(input.state), tree(state.tree), classifier(input.classifier), guesser(input.guesser),
        modules(input.modules), options(input.options), log(log),
        ids{std::vector(tree.size(), NoId), std::vector(state.resolvedIncludes.size(), NoId)} {}

  IncludeGraph run(ArrayRef<NodeId> listed, std::vector<CompileOptions> &unitOptions) {
    builder.reserve(listed.size() + state.enteredFiles.size() / 4, state.usedIncludes.size());
    std::vector<NodeId> files = listed.vec();
    SparseSet isListed;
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
    if (ids.hasGuesses)
      llvm::sort(ids.unconditionalEdges);
    unitOptions = assembleUnits(state, ids, builder);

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
    if (ids.fileIds[node] == NoId) {
      File file{classifier.nameOf(node), tree[node].path, classifier.kindOf(node),
                state.bestEntryOf(node).has_value()};
      if (file.scanned)
        file.annotations = tree[node].summary->outline.annotations;
      ids.fileIds[node] = builder.addFile(std::move(file));
    }
    return ids.fileIds[node];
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
        ids.edgeIds[id] = addEdge(id, line, targetOf(state.resolvedIncludes[id]));
      else if (isTaken(id) || taken.empty())
        addMissing(id, line, resolutions);
    }
    if (resolutions.size() == 1 && line.condition.empty() &&
        ids.edgeIds[resolutions.front()] != NoId)
      ids.unconditionalEdges.emplace_back(fileOf(first.file), ids.edgeIds[resolutions.front()]);
  }

  void addModuleImport(ResolvedIncludeId id, const IncludeLine &line) {
    const ResolvedInclude &resolved = state.resolvedIncludes[id];
    for (const NodeId file : modules.filesDeclaring(resolved))
      ids.edgeIds[id] = addEdge(id, line, fileOf(file));
    if (ids.edgeIds[id] == NoId && modules.isWorthMentioning(resolved) &&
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
    ids.edgeIds[id] = addEdge(id, line, guess != NoId ? fileOf(guess) : placeholderFor(resolved));
    builder.edge(ids.edgeIds[id]).isGuessed = guess != NoId;
    ids.hasGuesses = ids.hasGuesses || guess != NoId;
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

  const ScanState &state;
  const SourceTree &tree;
  FileClassifier &classifier;
  HeaderGuesser &guesser;
  ModuleIndex &modules;
  const ScanOptions &options;
  ScanLog &log;
  GraphBuilder builder;
  BuilderIds ids;
  /// The file of kind `Outside` for each header name.
  llvm::DenseMap<NameId, FileId> leaves;
  std::vector<MissingHeader> missing;
};

} // namespace

IncludeGraph assembleGraph(const GraphInput &input, ScanLog &log,
                           std::vector<CompileOptions> &unitOptions) {
  return GraphAssembler(input, log).run(input.listed, unitOptions);
}

} // namespace layerlint
