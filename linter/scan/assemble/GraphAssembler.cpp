#include "scan/assemble/GraphAssembler.h"

#include "graph/Components.h"
#include "scan/assemble/GuessedRoutes.h"
#include "scan/assemble/ImplicitEdges.h"
#include "scan/assemble/ScanProblems.h"
#include "support/Parallel.h"
#include "support/StandardHeaders.h"

namespace layerlint {
namespace {

/// Adds the files and their edges to a `GraphBuilder`, and collects the headers that are not found.
class GraphAssembler {
public:
  GraphAssembler(const GraphInput &input, ScanLog &log)
      : input(input), state(input.state), tree(state.tree), classifier(input.classifier),
        guesser(input.guesser), modules(input.modules), options(input.options), log(log),
        ids{std::vector(state.resolvedIncludes.size(), NoId), {std::vector(tree.size(), NoId)}},
        names(input, resolutions, builder, ids) {
    builder.keepAlive(tree.table());
    builder.keepAlive(state.cacheFile);
  }

  Assembly run() {
    auto sorting = runConcurrently(
        options.jobs, [&] { resolutions = ResolutionsByFile(state, state.usedIncludes); });
    const ArrayRef<NodeId> listed = input.listed;
    builder.reserve(listed.size() + state.enteredFiles.size() / 4, state.usedIncludes.size());
    std::vector<NodeId> files = listed.vec();
    llvm::copy_if(state.enteredFiles, std::back_inserter(files), [&](NodeId file) {
      return !names.isListed(file) && classifier.kindOf(file) != FileKind::Outside;
    });
    // Two build folders can hold files of one name, of which the first is kept.
    for (const auto [index, file] : llvm::enumerate(files)) {
      constexpr size_t PrefetchDistance = 8;
      if (const auto *ahead =
              tree.knownSummary(files[std::min(index + PrefetchDistance, files.size() - 1)])) {
        __builtin_prefetch(&ahead->outline.annotations);
        __builtin_prefetch(&ahead->outline.layout);
      }
      names.fileOf(file);
    }
    sorting.get();

    for (const NodeId file : files)
      if (state.bestEntryOf(file))
        addLines(file);
    addImplicitEdges(input, resolutions, names, builder, ids);
    Assembly assembly = finish(assembleUnits(state, ids, builder));
    if (assembly.ids.record.hasGuesses)
      followGuesses(assembly.graph, assembly.ids.record);
    const IncludeGraph &graph = assembly.graph;
    reportMissingHeaders(missing, state, graph, log);
    log.coverage.files =
        llvm::count_if(graph.fileIds(), [&](FileId id) { return graph.isProjectFile(id); });
    return assembly;
  }

  Assembly run(ArrayRef<NodeId> files, ArrayRef<ResolvedIncludeId> used) {
    resolutions = ResolutionsByFile(state, used);
    for (const NodeId file : files) {
      names.fileOf(file);
      addLines(file);
    }
    return finish({});
  }

private:
  Assembly finish(std::vector<CompileOptions> unitOptions) {
    IncludeGraph graph = builder.finish();
    for (EdgeId &id : ids.edgeIds)
      id = id == NoId ? NoId : builder.finalId(id);
    for (auto &[include, edges] : ids.record.implicitEdges)
      for (EdgeId &id : edges)
        id = builder.finalId(id);
    for (FileId &id : ids.record.fileIds)
      id = id == NoId ? NoId : builder.finalFileId(id);
    sortAndDeduplicate(ids.record.pinnedFiles);
    sortAndDeduplicate(ids.record.forcedHeaders);
    std::ranges::sort(log.coverage.unfollowed, {}, &UnfollowedLine::order);
    log.coverage.allowedMissing = ids.record.allowedMissing.size();
    return {std::move(graph), std::move(unitOptions), std::move(ids)};
  }

  void followGuesses(IncludeGraph &graph, AssemblyRecord &record) const {
    GraphEditor editor(graph);
    const llvm::BitVector isBehindGuess = setCommands(
        editor, state, llvm::to_vector(llvm::seq<uint32_t>(state.units.size())), record);
    for (const EdgeId id : isBehindGuess.set_bits()) {
      if (graph.hop(id).evidence != Evidence::Inactive)
        continue;
      editor.setEvidence(id, Evidence::Inferred);
      record.filesReadByGuess.push_back(graph.hop(id).from);
    }
    sortAndDeduplicate(record.filesReadByGuess);
  }

  /// Adds the edges of a file that some unit entered.
  void addLines(NodeId file) {
    const FileSummary &summary = *tree.knownSummary(file);
    if (!summary.outline.modules.empty() || !summary.readError.empty() || names.isWrapper(file))
      ids.record.pinnedFiles.push_back(file);
    addLines(file, summary.outline.includes,
             resolutions.of(file).take_until(std::mem_fn(&Resolution::isForced)));
  }

  void addLines(NodeId file, ArrayRef<IncludeLine> lines, ArrayRef<Resolution> resolutions) {
    for (ArrayRef<Resolution> rest = resolutions; !rest.empty();) {
      const uint32_t position = rest.front().position;
      const ArrayRef<Resolution> ofLine =
          rest.take_while([&](const Resolution &next) { return next.position == position; });
      if ((position & ResolvedInclude::NotInOutline) != 0) {
        addLine({.line = ofLine.front().lineNumber(), .column = 1, .length = 1}, ofLine);
      } else {
        assert(position < lines.size() && "a result outlived the outline that it refers to");
        addLine(lines[position], ofLine);
      }
      rest = rest.drop_front(ofLine.size());
    }
    for (const auto [position, include] : llvm::enumerate(lines)) {
      if (!include.isComputed || include.isDead ||
          std::ranges::binary_search(resolutions, position, {}, &Resolution::position))
        continue;
      builder.file(names.fileOf(file)).hasUnknownInclude = true;
      noteUnfollowed(file, position, include, "the header's name is computed");
    }
  }

  /// The opening quote or bracket, then the spelling. After a load from the cache, the line's own
  /// copy is the next thing in memory, and so much quicker to read than the tree's.
  StringRef headerOf(const Resolution &resolved, const IncludeLine &line) const {
    return line.isComputed || line.header.empty() ? tree.names()[resolved.header] : line.header;
  }

  /// Adds the edges of one line, which may resolve differently in different units. If some unit
  /// takes the line and finds the header, what the line resolves to where it is skipped is ignored.
  void addLine(const IncludeLine &line, ArrayRef<Resolution> resolutions) {
    const Resolution *missed = llvm::find_if_not(resolutions, std::mem_fn(&Resolution::isFound));
    const auto missedBy =
        missed != resolutions.end() ? std::optional(missed->evidence) : std::nullopt;
    auto isTaken = [](const Resolution &resolved) { return resolved.isTaken != 0; };
    const ArrayRef<Resolution> taken = resolutions.take_while(isTaken);
    const Resolution &first = resolutions.front();
    // The graph would change in other places if the line went to a header that it ignores now, or
    // if an `#include_next` had another guess.
    auto isIgnoredHeader = [&](const Resolution &skipped) {
      return skipped.isFound() && classifier.kindOf(skipped.target) != FileKind::Project &&
             !llvm::is_contained(llvm::map_range(taken, std::mem_fn(&Resolution::target)),
                                 skipped.target);
    };
    const bool isTakenAndFound = llvm::any_of(taken, std::mem_fn(&Resolution::isFound));
    if ((missedBy && line.isNext) ||
        (isTakenAndFound && llvm::any_of(resolutions.drop_front(taken.size()), isIgnoredHeader)))
      ids.record.pinnedFiles.push_back(first.file);
    if (isTakenAndFound)
      resolutions = taken;

    if (isModuleName(headerOf(first, line)))
      return addModuleImport(first, line);
    EdgeId edge = NoId;
    for (const Resolution &resolved : resolutions) {
      if (resolved.isFound())
        edge =
            addEdge(resolved, line, names.ofFound(resolved, headerOf(resolved, line).drop_front()));
      else if (isTaken(resolved) || taken.empty())
        edge = addMissing(resolved, line, resolutions);
      if (edge != NoId)
        builder.edge(edge).missedBy = missedBy;
    }
    if (resolutions.size() == 1 && line.condition.empty() && edge != NoId)
      builder.edge(edge).isAlwaysTaken = true;
  }

  void addModuleImport(const Resolution &resolved, const IncludeLine &line) {
    for (const NodeId file : modules.filesDeclaring(resolved))
      addEdge(resolved, line, {names.fileOf(file)});
    if (ids.edgeIds[resolved.id] == NoId && modules.isWorthMentioning(resolved))
      noteUnfollowed(resolved.file, resolved.position, line,
                     "no file of the project declares the module " +
                         line.header.drop_front().str());
  }

  /// Adds the edge for a header that is not found: to the file that is guessed, else to the path
  /// that the header would have, else to its spelling.
  EdgeId addMissing(const Resolution &resolved, const IncludeLine &line,
                    ArrayRef<Resolution> resolutions) {
    const NodeId guess = guesser.guess(resolved);
    bool isFoundElsewhere = false, isGuessConfirmed = false;
    for (const Resolution &other : resolutions) {
      if (other.isFound() && other.evidence <= resolved.evidence &&
          other.header == resolved.header) {
        isFoundElsewhere = true;
        isGuessConfirmed = isGuessConfirmed || other.target == guess;
      }
    }
    if (!isFoundElsewhere || resolved.evidence == Evidence::Active)
      noteMissing(resolved, line, guess);
    if (isFoundElsewhere && !isGuessConfirmed)
      return NoId;
    const EdgeId edge =
        addEdge(resolved, line, {guess != NoId ? names.fileOf(guess) : names.ofMissing(resolved)});
    builder.edge(edge).isGuessed = guess != NoId;
    ids.record.hasGuesses |= guess != NoId;
    return edge;
  }

  EdgeId addEdge(const Resolution &resolved, const IncludeLine &line, const NamedTarget &target) {
    return ids.edgeIds[resolved.id] = builder.addEdgeWithSharedTexts(
               {.from = names.fileOf(resolved.file),
                .to = target.file,
                .line = line.line,
                .column = line.column,
                .length = line.length,
                .position = resolved.position,
                .evidence = resolved.evidence,
                .computed = line.isComputed,
                .isAngled = headerOf(resolved, line).starts_with("<"),
                .spelling = headerOf(resolved, line).drop_front(),
                .condition = line.condition,
                .otherName = kept(target.otherName),
                .isMissing = resolved.target == NoId && !isModuleName(line.header),
                .kind = line.isImport ? EdgeKind::Import : EdgeKind::Include,
                .isToCopy = target.isCopy});
  }

  /// A copy that lives as long as the table of files.
  StringRef kept(StringRef text) const {
    return text.empty() ? StringRef() : tree.names()[tree.names().intern(text)];
  }

  void noteUnfollowed(NodeId file, uint32_t position, const IncludeLine &line, StringRef cause) {
    if (classifier.kindOf(file) == FileKind::Project)
      log.coverage.unfollowed.push_back({classifier.nameInProject(file), line.line, position,
                                         kept(cause), isModuleName(line.header)});
  }

  void noteMissing(const Resolution &resolved, const IncludeLine &line, NodeId guess) {
    if (classifier.kindOf(resolved.file) != FileKind::Project)
      return;
    const StringRef header = tree.names()[resolved.header];
    if (options.mayBeMissing(header.drop_front())) {
      if (guess == NoId)
        ids.record.allowedMissing.push_back(resolved.file);
    } else if (resolved.evidence == Evidence::Active) {
      missing.push_back({resolved.id, classifier.nameOf(resolved.file), line.line,
                         guess == NoId ? "" : classifier.nameOf(guess)});
      ids.record.pinnedFiles.push_back(resolved.file);
      ids.record.missesStandardHeader |= isStandardHeader(header.drop_front());
    } else if (guess == NoId) {
      noteUnfollowed(resolved.file, resolved.position, line, asWritten(header) + " is not found");
    }
  }

  const GraphInput &input;
  const ScanState &state;
  const SourceTree &tree;
  FileClassifier &classifier;
  HeaderGuesser &guesser;
  ModuleIndex &modules;
  const ScanOptions &options;
  ScanLog &log;
  ResolutionsByFile resolutions;
  GraphBuilder builder;
  BuilderIds ids;
  HeaderNames names;
  std::vector<MissingHeader> missing;
};

} // namespace

Assembly assembleGraph(const GraphInput &input, ScanLog &log) {
  return GraphAssembler(input, log).run();
}

Assembly assembleLines(const GraphInput &input, ArrayRef<NodeId> files,
                       ArrayRef<ResolvedIncludeId> used, ScanLog &log) {
  return GraphAssembler(input, log).run(files, used);
}

} // namespace layerlint
