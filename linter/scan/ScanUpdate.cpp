#include "scan/ScanUpdate.h"

#include "graph/Components.h"
#include "scan/assemble/GuessedRoutes.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SetVector.h>

#include <map>
#include <set>

namespace layerlint {
namespace {

using Users = std::vector<std::optional<UnitKind>>;

/// All that one line means to other files, which leaves out where in its file it stands.
struct Dependency {
  NodeId file, target;
  NameId header;
  bool isTaken, isForced;
  UnitKind user;

  auto operator<=>(const Dependency &) const = default;
};

class GraphUpdate {
public:
  GraphUpdate(ScanState &state, const GraphInput &input, LastGraph &last)
      : state(state), input(input), classifier(input.classifier), last(last),
        isListed(state.tree.size()) {
    for (const NodeId file : input.listed)
      isListed.set(file);
    changedFiles.insert(state.editedFiles.begin(), state.editedFiles.end());
  }

  bool run(UnitRunner &runner) {
    const std::vector<size_t> outdated = state.reusable.dropped();
    if (last.record.missesStandardHeader ||
        !llvm::all_of(changedFiles, [&](NodeId file) { return isReplaceable(file); }) ||
        !llvm::all_of(outdated, [&](size_t index) { return mayChange(state.reusable[index]); }))
      return false;
    state.units = std::exchange(state.reusable, ReusableResults()).take();
    if (preprocess(outdated, runner) && findChangedFiles() && areChangesLocal() &&
        replaceEdges(outdated)) {
      fillJournal(outdated);
      return true;
    }
    state.reusable = ReusableResults(std::exchange(state.units, {}));
    return false;
  }

private:
  /// Two build folders can hold files of one name, which are one file of the graph.
  bool isReplaceable(NodeId file) {
    return state.bestEntryOf(file) && classifier.kindOf(file) != FileKind::Outside &&
           !classifier.isInBuildFolder(file) &&
           !llvm::binary_search(last.record.pinnedFiles, file) &&
           !llvm::binary_search(last.record.filesReadByGuess, last.record.fileIds[file]);
  }

  bool isListedInProject(NodeId file) {
    return file < isListed.size() && isListed.test(file) &&
           classifier.kindOf(file) == FileKind::Project;
  }

  /// Whether the planner would choose the same units, whatever this one enters. It looks inside a
  /// unity source. And an unlisted file gets its unit in a later round, so that what unbuilt files
  /// enter by then decides on further units.
  bool mayChange(const ScannedUnit &scanned) {
    if (scanned.unit.kind == UnitKind::Command)
      return !classifier.isInBuildFolder(scanned.unit.source);
    if (!hasLateUnits)
      hasLateUnits = llvm::any_of(llvm::seq(state.reusable.size()), [&](size_t index) {
        const ScanUnit &unit = state.reusable[index].unit;
        return unit.kind == UnitKind::Inferred && !isListed.test(unit.source);
      });
    return scanned.unit.kind == UnitKind::Inferred && !*hasLateUnits;
  }

  /// Returns whether the units report the same problems as before, and no copy came to light.
  bool preprocess(ArrayRef<size_t> outdated, UnitRunner &runner) {
    std::vector<ScannedUnit *> units;
    std::vector<UnitResult> oldResults;
    for (const size_t index : outdated) {
      units.push_back(&state.units[index]);
      oldResults.push_back(state.units[index].result);
    }
    const size_t knownCopies = state.originals.size();
    runner.preprocess(units, "compile commands");
    for (const auto [scanned, old] : llvm::zip_equal(units, oldResults)) {
      const UnitResult &now = scanned->result;
      if (now.diagnostics != old.diagnostics || now.hasEnteredFiles() != old.hasEnteredFiles() ||
          llvm::any_of(now.diagnostics, [&](const UnitDiagnostic &diagnostic) {
            return diagnostic.file != NoId && changedFiles.contains(diagnostic.file);
          }))
        return false;
      state.countUses(scanned->unit.kind, old, -1);
      state.countUses(scanned->unit.kind, now, 1);
    }
    return state.originals.size() == knownCopies;
  }

  /// Adds the files whose lines resolve otherwise, though their text is the same. Returns whether
  /// the edges of all can be replaced, and the same kinds of unit enter each file as before.
  bool findChangedFiles() {
    Users enteredBefore = state.enteredBy;
    visitedBefore = state.visitedBy;
    usedBefore = state.usedBy;
    state.totalFromCounts();
    enteredBefore.resize(state.enteredBy.size());
    visitedBefore.resize(state.visitedBy.size());
    usedBefore.resize(state.usedBy.size());
    if (enteredBefore != state.enteredBy)
      return false;
    for (const auto [id, before, now] : llvm::enumerate(usedBefore, state.usedBy))
      if (before != now)
        changedFiles.insert(state.resolvedIncludes[id].file);
    // A new visit needs a group, which is made from its file's new edges.
    for (const auto [id, before, now] : llvm::enumerate(visitedBefore, state.visitedBy))
      if (now && !before && classifier.kindOf(state.visit(id).file) != FileKind::Outside)
        changedFiles.insert(state.visit(id).file);
    isChanged.resize(state.tree.size());
    for (const NodeId file : changedFiles)
      isChanged.set(file);
    return llvm::all_of(changedFiles, [&](NodeId file) { return isReplaceable(file); });
  }

  /// An include for each dependency of the changed files that has come or gone. Also fills
  /// `includesToAssemble`.
  std::vector<ResolvedIncludeId> differingIncludes() {
    llvm::BitVector isNeeded = isChanged;
    for (const NodeId file : last.record.pinnedFiles)
      isNeeded.set(file);
    std::map<Dependency, ResolvedIncludeId> before, now;
    for (ResolvedIncludeId id = 0; id < state.usedBy.size(); ++id) {
      const ResolvedInclude &line = state.resolvedIncludes[id];
      if (!isNeeded.test(line.file))
        continue;
      if (state.usedBy[id])
        includesToAssemble.push_back(id);
      for (const auto &[user, all] :
           {std::pair(usedBefore[id], &before), std::pair(state.usedBy[id], &now)})
        if (user && isChanged.test(line.file))
          all->try_emplace(
              {line.file, line.target, line.header, line.isTaken != 0, line.isForced(), *user}, id);
    }
    std::vector<ResolvedIncludeId> differing;
    for (const auto &[some, other] : {std::pair(&before, &now), std::pair(&now, &before)})
      for (const auto &[dependency, id] : *some)
        if (!other->contains(dependency))
          differing.push_back(id);
    return differing;
  }

  /// Whether each file that a line finds, or found, is read and named alike either way. That holds
  /// for a listed file, and for one that a command finds by the same name in a file that has not
  /// changed.
  bool areChangesLocal() {
    llvm::DenseSet<std::pair<NodeId, NameId>> unconfirmed;
    for (const ResolvedIncludeId id : differingIncludes()) {
      const ResolvedInclude &line = state.resolvedIncludes[id];
      if (line.isForced() || isModuleName(state.tree.names()[line.header]) ||
          llvm::binary_search(last.record.forcedHeaders, line.target))
        return false;
      if (const NodeId file = line.target != NoId ? line.target : input.guesser.guess(line);
          file != NoId && !isListedInProject(file))
        unconfirmed.insert({file, line.header});
    }
    for (ResolvedIncludeId id = 0; id < state.usedBy.size() && !unconfirmed.empty(); ++id)
      if (const ResolvedInclude &line = state.resolvedIncludes[id];
          state.usedBy[id] == UnitKind::Command && line.isTaken != 0 && !line.isForced() &&
          unconfirmed.contains({line.target, line.header}) && !isChanged.test(line.file) &&
          classifier.kindOf(line.file) != FileKind::Outside)
        unconfirmed.erase({line.target, line.header});
    return unconfirmed.empty();
  }

  /// A header that is not found is in the graph only as long as a line names it. Returns whether
  /// each that the changed files start or stop naming is named in another file too.
  bool keepsMissingHeaders(const IncludeGraph &part, ArrayRef<FileId> files,
                           ArrayRef<FileId> fileIds) {
    const IncludeGraph &graph = last.graph();
    auto isMissing = [](const Edge &edge) { return edge.isMissing && !edge.isGuessed; };
    std::set<std::pair<FileId, StringRef>> before, now;
    SparseSet isReplaced;
    for (const FileId file : files) {
      isReplaced.insert(fileIds[file]);
      for (const EdgeId id : graph.edgesFrom(fileIds[file]))
        if (isMissing(graph.edge(id)))
          before.emplace(graph.edge(id).to, graph.edge(id).spelling);
    }
    for (const Edge &edge : llvm::make_filter_range(part.edges(), isMissing))
      now.emplace(fileIds[edge.to], edge.spelling);
    std::vector<std::pair<FileId, StringRef>> differing;
    std::ranges::set_symmetric_difference(before, now, std::back_inserter(differing));
    return llvm::all_of(differing, [&](const auto &header) {
      return llvm::any_of(graph.edgesInto(header.first), [&](EdgeId id) {
        const Edge &edge = graph.edge(id);
        return isMissing(edge) && edge.spelling == header.second && !isReplaced.contains(edge.from);
      });
    });
  }

  bool replaceEdges(ArrayRef<size_t> outdated) {
    ScanLog log;
    auto [part, noOptions, ids] =
        assembleLines(input, changedFiles.getArrayRef(), includesToAssemble, log);
    IncludeGraph &graph = last.graph();
    std::vector<FileId> files, fileIds;
    for (const NodeId file : changedFiles)
      files.push_back(ids.record.fileIds[file]);
    llvm::sort(files);
    for (const File &file : part.files())
      fileIds.push_back(graph.find(file.name).value_or(NoId));
    if (!ids.record.pinnedFiles.empty() || llvm::is_contained(fileIds, NoId) ||
        !keepsMissingHeaders(part, files, fileIds))
      return false;
    replaceCoverage(log.coverage.unfollowed, ids.record.allowedMissing);
    last.record.hasGuesses |= ids.record.hasGuesses;

    GraphEditor editor(graph);
    const EdgeId oldCount = graph.edges().size();
    const std::vector<EdgeId> newIds = editor.replaceLines(part, files, fileIds);
    for (EdgeId &id : ids.edgeIds)
      id = id == NoId ? NoId : newIds[id];
    ids.record = std::move(last.record);
    for (auto &[include, edges] : ids.record.implicitEdges)
      for (EdgeId &id : edges)
        id += graph.edges().size() - oldCount;
    GraphEditor::Groups groups;
    for (const auto [id, before, now] : llvm::enumerate(visitedBefore, state.visitedBy))
      if (now && (!before || isChanged.test(state.visit(id).file)))
        groups[id] = ids.edgesTakenIn(state, id);
    editor.replaceGroups(groups, oldListCount, state.visitedBy.size());
    last.record = std::move(ids.record);
    return followGuesses(editor, outdated);
  }

  /// Returns whether the same files owe the evidence of their lines to a guess.
  bool followGuesses(GraphEditor &editor, ArrayRef<size_t> outdated) {
    AssemblyRecord &record = last.record;
    std::vector<uint32_t> candidates = record.guessingUnits;
    if (record.hasGuesses)
      llvm::append_range(candidates, outdated);
    sortAndDeduplicate(candidates);
    const llvm::BitVector isBehindGuess = setCommands(editor, state, candidates, record);
    std::vector<FileId> readByGuess;
    for (const EdgeId id : isBehindGuess.set_bits())
      if (const Hop &edge = editor.graph().hop(id);
          edge.evidence == Evidence::Inactive ||
          llvm::binary_search(record.filesReadByGuess, edge.from))
        readByGuess.push_back(edge.from);
    sortAndDeduplicate(readByGuess);
    return readByGuess == record.filesReadByGuess;
  }

  void replaceCoverage(ArrayRef<UnfollowedLine> unfollowed, ArrayRef<NodeId> allowedMissing) {
    std::erase_if(last.record.allowedMissing, [&](NodeId file) { return isChanged.test(file); });
    llvm::append_range(last.record.allowedMissing, allowedMissing);
    last.coverage.allowedMissing = last.record.allowedMissing.size();

    std::vector<UnfollowedLine> &all = last.coverage.unfollowed;
    for (const NodeId file : changedFiles)
      for (UnfollowedLine &old :
           std::ranges::equal_range(all, classifier.nameInProject(file), {}, &UnfollowedLine::file))
        old.line = 0;
    std::erase_if(all, [](const UnfollowedLine &old) { return old.line == 0; });
    const auto added = all.insert(all.end(), unfollowed.begin(), unfollowed.end());
    std::ranges::inplace_merge(all, added, {}, &UnfollowedLine::order);
  }

  void fillJournal(ArrayRef<size_t> outdated) {
    state.journal.clear();
    for (const size_t index : outdated)
      state.journal.results[state.units[index].key] = state.units[index].result;
    for (const NodeId file : state.editedFiles) {
      const FileSummary &now = state.tree.summary(file);
      state.journal.editedFiles[file] = {now.inProject, now.contentHash, now.directiveHash};
    }
  }

  ScanState &state;
  const GraphInput &input;
  FileClassifier &classifier;
  LastGraph &last;
  /// By `NodeId`.
  llvm::BitVector isListed, isChanged;
  llvm::SetVector<NodeId> changedFiles;
  std::optional<bool> hasLateUnits;
  const uint32_t oldListCount = state.visitedBy.size();
  Users visitedBefore, usedBefore;
  std::vector<ResolvedIncludeId> includesToAssemble;
};

} // namespace

bool updateGraph(ScanState &state, const GraphInput &input, UnitRunner &runner, LastGraph &last) {
  return GraphUpdate(state, input, last).run(runner);
}

} // namespace layerlint
