#include "scan/ScanUpdate.h"

#include "graph/GraphEditor.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SetVector.h>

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
    if (!llvm::all_of(changedFiles, [&](NodeId file) { return isReplaceable(file); }) ||
        !llvm::all_of(outdated, [&](size_t index) { return mayChange(state.reusable[index]); }))
      return false;
    state.units = std::exchange(state.reusable, ReusableResults()).take();
    if (preprocess(outdated, runner) && findChangedFiles() && areChangesLocal() && replaceEdges())
      return true;
    state.reusable = ReusableResults(std::exchange(state.units, {}));
    return false;
  }

private:
  /// Two build folders can hold files of one name, which are one file of the graph.
  bool isReplaceable(NodeId file) {
    return state.bestEntryOf(file) && classifier.kindOf(file) != FileKind::Outside &&
           !classifier.isInBuildFolder(file) && !last.record.pins.contains(file);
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

  bool entersPinnedFile(const UnitResult &result) const {
    return !last.record.pins.empty() && llvm::any_of(*result.visits, [&](ListId visit) {
      return last.record.pins.lookup(state.visit(visit).file) == Pin::Readers;
    });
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
          entersPinnedFile(old) || entersPinnedFile(now) ||
          llvm::any_of(now.diagnostics, [&](const UnitDiagnostic &diagnostic) {
            return diagnostic.file != NoId && changedFiles.contains(diagnostic.file);
          }))
        return false;
      state.countUses(scanned->unit.kind, old, -1);
      state.countUses(scanned->unit.kind, now, 1);
    }
    return state.originals.size() == knownCopies && state.lists.size() <= last.record.visitLimit;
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

  /// The dependencies of the changed files that have come or gone. Also fills `includesToAssemble`.
  std::vector<Dependency> differingDependencies() {
    llvm::BitVector isNeeded = isChanged;
    for (const NodeId file : llvm::make_first_range(last.record.pins))
      isNeeded.set(file);
    std::set<Dependency> before, now;
    for (ResolvedIncludeId id = 0; id < state.usedBy.size(); ++id) {
      const ResolvedInclude &line = state.resolvedIncludes[id];
      if (!isNeeded.test(line.file))
        continue;
      if (state.usedBy[id])
        includesToAssemble.push_back(id);
      for (const auto &[user, all] :
           {std::pair(usedBefore[id], &before), std::pair(state.usedBy[id], &now)})
        if (user && isChanged.test(line.file))
          all->insert(
              {line.file, line.target, line.header, line.isTaken != 0, line.isForced(), *user});
    }
    std::vector<Dependency> differing;
    std::ranges::set_symmetric_difference(before, now, std::back_inserter(differing));
    return differing;
  }

  /// Whether each line that comes or goes leads to a header that the graph has either way: to a
  /// listed file, or to one that a command finds by the same name in a file that has not changed.
  bool areChangesLocal() {
    llvm::DenseSet<std::pair<NodeId, NameId>> unconfirmed;
    for (const Dependency &line : differingDependencies()) {
      if (line.target == NoId || line.isForced || last.record.pins.contains(line.target))
        return false;
      if (!isListedInProject(line.target))
        unconfirmed.insert({line.target, line.header});
    }
    for (ResolvedIncludeId id = 0; id < state.usedBy.size() && !unconfirmed.empty(); ++id)
      if (const ResolvedInclude &line = state.resolvedIncludes[id];
          state.usedBy[id] == UnitKind::Command && line.isTaken != 0 && !line.isForced() &&
          unconfirmed.contains({line.target, line.header}) && !isChanged.test(line.file) &&
          classifier.kindOf(line.file) != FileKind::Outside)
        unconfirmed.erase({line.target, line.header});
    return unconfirmed.empty();
  }

  bool replaceEdges() {
    ScanLog log;
    Assembly part = assembleLines(input, changedFiles.getArrayRef(), includesToAssemble, log);
    if (!part.ids.record.pins.empty())
      return false;
    replaceCoverage(log.coverage.unfollowed, part.ids.record.allowedMissing);

    std::vector<FileId> files;
    for (const NodeId file : changedFiles)
      files.push_back(*part.graph.find(classifier.nameOf(file)));
    llvm::sort(files);
    GraphEditor editor(std::move(last.graph()));
    const EdgeId oldCount = editor.explicitEdgeCount();
    const std::vector<EdgeId> newIds = editor.replaceLines(part.graph, files);
    BuilderIds &ids = part.ids;
    for (EdgeId &id : ids.edgeIds)
      id = id == NoId ? NoId : newIds[id];
    ids.record = std::move(last.record);
    for (auto &[include, edges] : ids.record.implicitEdges)
      for (EdgeId &id : edges)
        id += editor.explicitEdgeCount() - oldCount;

    GraphEditor::Groups groups;
    for (const auto [id, before, now] : llvm::enumerate(visitedBefore, state.visitedBy))
      if (now && (!before || isChanged.test(state.visit(id).file)))
        groups[id] = ids.edgesTakenIn(state, id);
    last.record = std::move(ids.record);
    last.graph() = editor.finish(groups, edgeGroupsOfUnits(state, last.record));
    return true;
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

  ScanState &state;
  const GraphInput &input;
  FileClassifier &classifier;
  LastGraph &last;
  /// By `NodeId`.
  llvm::BitVector isListed, isChanged;
  llvm::SetVector<NodeId> changedFiles;
  std::optional<bool> hasLateUnits;
  Users visitedBefore, usedBefore;
  std::vector<ResolvedIncludeId> includesToAssemble;
};

} // namespace

bool updateGraph(ScanState &state, const GraphInput &input, UnitRunner &runner, LastGraph &last) {
  return GraphUpdate(state, input, last).run(runner);
}

} // namespace layerlint
