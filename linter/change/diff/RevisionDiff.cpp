#include "change/diff/RevisionDiff.h"

#include "baseline/ProjectBaseline.h"
#include "change/Base.h"
#include "change/Change.h"
#include "change/diff/UnresolvedIncludes.h"
#include "checks/select/SelectorIndex.h"
#include "graph/GroupIndex.h"
#include "graph/MainFolders.h"
#include "project/Targets.h"
#include "support/Limits.h"
#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>

#include <map>
#include <set>

namespace layerlint {
namespace {

/// The targets are recorded for the work tree alone, so a link that a change adds or removes would
/// seem to change no finding.
void reportChangedCMakeFiles(const Project &base, const Project &head, Analysis &ofBase) {
  auto textIn = [](const Project &project, StringRef path) {
    return llvm::expectedToOptional(project.snapshot().read(path, limits::SourceBytes));
  };
  if (llvm::none_of(base.config().rules,
                    [&](const Rule &rule) { return usesTargets(rule, base.config()); }))
    return;
  const auto model = llvm::expectedToOptional(loadTargets(head, ofBase.scan.graph));
  for (const std::string &path : model ? (*model)->targets.cmakeFiles : Strings())
    if (textIn(base, path) != textIn(head, path))
      ofBase.scan.coverage.problems.push_back(
          {.file = base.workspace().nameOf(path).value_or(path),
           .cause = "this file has changed, and the base was judged with today's CMake targets",
           .help = "`layerlint check` shows the findings of a link that was removed"});
}

/// One of the two revisions, with all that is compared.
struct JudgedRevision {
  std::unique_ptr<Project> project;
  Analysis analysis;
  Baseline baseline;
  std::vector<Group> groups;
  /// For each file that was renamed between the revisions, its name in the other one.
  llvm::StringMap<std::string> namesInOther;

  const IncludeGraph &graph() const { return analysis.scan.graph; }
  const std::vector<Finding> &findings() const { return analysis.results.findings; }

  const std::vector<Finding> &waived() const { return analysis.results.waived; }

  bool excludes(StringRef name) const {
    const std::optional<FileId> file = graph().find(name);
    return file && graph().file(*file).kind == FileKind::Excluded && !graph().file(*file).isMissing;
  }

  /// `head` is the work tree's project, which may be this one.
  Error analyze(const Project &head) {
    const bool isBase = project.get() != &head;
    BaselineFile file;
    if (Error error = loadBaseline(*project).moveInto(file))
      return error;
    if (Error error =
            (isBase ? analyzeBase(*project, head) : project->analyze()).moveInto(analysis))
      return error;
    if (isBase)
      reportChangedCMakeFiles(*project, head, analysis);
    followRenamesIfNeeded(file, *project, analysis);
    baseline = std::move(file.entries);
    std::erase_if(analysis.results.findings, std::mem_fn(&Finding::isAboutSuppression));
    return Error::success();
  }
};

Error judgeBase(const Project &head, const Revision &revision, JudgedRevision &base) {
  const std::string commit = revision.commit.substr(0, 8);
  Error error = openBase(head, revision).moveInto(base.project);
  if (!error)
    error = base.analyze(head);
  if (!error)
    return Error::success();
  return llvm::joinErrors(failure("the base revision " + commit + " cannot be judged"),
                          std::move(error));
}

/// The members that the groups of `project` have in another revision's graph.
std::vector<Group> selectGroupsOf(const Project &project, const IncludeGraph &graph) {
  // The project has been judged, so it has its targets if a group needs them, and sound groups.
  const std::unique_ptr<TargetModel> targets =
      llvm::expectedToOptional(loadTargets(project, graph)).value_or(nullptr);
  ErrorList ignored;
  return SelectorIndex(graph, targets.get()).selectGroups(project.config().groups, ignored);
}

/// Today's patterns need not match a file that has moved or gone, so such a file is in the groups
/// that the base's own config gave it.
void addFilesThatHeadLacks(JudgedRevision &base, const JudgedRevision &head) {
  for (const Group &own : base.analysis.results.groups) {
    const auto group = std::ranges::find(base.groups, own.name, &Group::name);
    if (group == base.groups.end())
      continue;
    for (const EndpointId id : own.members.set_bits())
      if (id < base.graph().files().size() && !head.graph().find(base.graph().file(id).name))
        group->members.set(id);
  }
}

/// The outermost folders that only `head` has, and that hold a file which is in no group.
Strings newFoldersInNoGroup(const JudgedRevision &base, const JudgedRevision &head) {
  llvm::StringSet<> old{""};
  for (const File &file : base.graph().files())
    for (StringRef folder = file.name; old.insert(folder = folderOf(folder)).second;) {
    }
  std::set<std::string> folders;
  for (const FileId id : head.graph().fileIds()) {
    StringRef folder = folderOf(head.graph().file(id).name);
    if (!head.graph().isProjectFile(id) || old.contains(folder) ||
        llvm::any_of(head.groups, [&](const Group &group) { return group.members.test(id); }))
      continue;
    while (!old.contains(folderOf(folder)))
      folder = folderOf(folder);
    folders.insert(folder.str() + "/");
  }
  return {folders.begin(), folders.end()};
}

/// The folders are chosen once for the files of both revisions, so that a file that has not moved
/// is in the same one in both.
void groupByMainFolders(JudgedRevision &base, JudgedRevision &head) {
  std::set<StringRef> names;
  for (const JudgedRevision *revision : {&base, &head})
    for (const File &file : revision->graph().files())
      if (file.kind == FileKind::Project)
        names.insert(file.name);

  for (const MainFolder &folder : findMainFolders({names.begin(), names.end()})) {
    // `init` keeps the name of its group of tests for that group, and marks a folder that has it.
    const bool isTestFolder = folder.group.name == TestGroupName.str() + "_";
    const std::string name = isTestFolder ? TestGroupName.str() : folder.group.name;
    for (JudgedRevision *revision : {&base, &head}) {
      const IncludeGraph &graph = revision->graph();
      Group &group =
          revision->groups.emplace_back(Group{name, llvm::BitVector(graph.endpoints().size())});
      for (const StringRef file : folder.files)
        if (const std::optional<FileId> id = graph.find(file))
          group.members.set(*id);
    }
  }
}

/// By the names of the two groups.
using Dependencies = std::map<std::pair<std::string, std::string>, ChangedDependency>;

Dependencies dependenciesOf(const JudgedRevision &revision) {
  const IncludeGraph &graph = revision.graph();
  std::vector<size_t> findingsOnEdge(graph.edges().size());
  for (const Finding &finding : revision.findings())
    if (finding.edge != NoId)
      ++findingsOnEdge[finding.edge];

  const GroupIndex index(graph, revision.groups);
  Dependencies dependencies;
  for (const EdgeId edge : graph.edgeIds()) {
    if (!graph.isProjectFile(graph.edge(edge).from))
      continue;
    for (const auto &[fromId, toId] : index.dependenciesOf(graph.edge(edge))) {
      const std::string &from = revision.groups[fromId].name, &to = revision.groups[toId].name;
      ChangedDependency &dependency =
          dependencies.try_emplace({from, to}, ChangedDependency{from, to}).first->second;
      dependency.lines.push_back(edge);
      dependency.findings += findingsOnEdge[edge];
    }
  }
  return dependencies;
}

std::vector<ChangedDependency> dependenciesOnlyIn(const JudgedRevision &revision,
                                                  const JudgedRevision &other) {
  const Dependencies inOther = dependenciesOf(other);
  const UnresolvedIncludes unresolved(other.graph(), other.namesInOther);
  auto isUnresolvedInOther = [&](EdgeId line) {
    return unresolved.contains(revision.graph(), line);
  };
  auto isExcludedInOther = [&](EdgeId line) {
    return other.excludes(revision.graph().file(revision.graph().edge(line).from).name);
  };
  std::vector<ChangedDependency> changed;
  for (const auto &[names, dependency] : dependenciesOf(revision))
    if (!inOther.contains(names) && llvm::none_of(dependency.lines, isUnresolvedInOther) &&
        !llvm::all_of(dependency.lines, isExcludedInOther))
      changed.push_back(dependency);
  return changed;
}

void compareDependencies(JudgedRevision &base, JudgedRevision &head, RevisionDiff &diff) {
  diff.isBetweenGroups = head.analysis.results.groups.size() >= 2;
  if (diff.isBetweenGroups) {
    head.groups = head.analysis.results.groups;
    base.groups = selectGroupsOf(*head.project, base.graph());
    addFilesThatHeadLacks(base, head);
    diff.ungroupedFolders = newFoldersInNoGroup(base, head);
  } else {
    groupByMainFolders(base, head);
  }
  diff.added.dependencies = dependenciesOnlyIn(head, base);
  diff.removed.dependencies = dependenciesOnlyIn(base, head);
}

/// The entries for a revision's `findings`, under the names that the other revision has.
Baseline entriesForOther(const JudgedRevision &revision, ArrayRef<Finding> findings) {
  return withRenamedFiles(setOf(&revision.graph(), findings), revision.namesInOther);
}

std::vector<Finding> findNewFindings(const JudgedRevision &base, const JudgedRevision &head) {
  const Baseline before = entriesForOther(base, base.findings());
  const UnresolvedIncludes unresolved(base.graph(), base.namesInOther);
  FindingFilter inBase(before, &head.graph(), "the base revision");
  FindingFilter inBaseline(head.baseline, &head.graph());
  std::vector<Finding> added;
  for (Finding finding : head.findings()) {
    const bool isBaselined = inBaseline.covers(finding);
    finding.notes.clear();
    if (inBase.lists(finding)
            ? inBase.hides(finding)
            : finding.edge != NoId && unresolved.contains(head.graph(), finding.edge))
      continue;
    if (isBaselined)
      finding.notes.emplace_back("the baseline hides it");
    added.push_back(std::move(finding));
  }
  return added;
}

/// The violations that come with their own waiver, which a reviewer should see most of all.
std::vector<Finding> findNewWaivedFindings(const JudgedRevision &base, const JudgedRevision &head) {
  const Baseline before =
      unite(entriesForOther(base, base.findings()), entriesForOther(base, base.waived()));
  FindingFilter inBase(before, &head.graph());
  std::vector<Finding> added;
  for (const Finding &finding : head.waived())
    if (!inBase.lists(finding))
      added.emplace_back(finding).notes = {"a waiver hides it"};
  sortFindings(added);
  assignFingerprints(added);
  return added;
}

std::vector<Finding> findFixedFindings(const JudgedRevision &base, const JudgedRevision &head) {
  const Baseline after = entriesForOther(head, head.findings());
  const Baseline waived = entriesForOther(head, head.waived());
  const UnresolvedIncludes unresolved(head.graph(), head.namesInOther);
  FindingFilter inHead(after, &base.graph()), inWaivers(waived, &base.graph());
  std::vector<Finding> fixed;
  for (const Finding &finding : base.findings()) {
    if (inHead.lists(finding) ||
        (finding.edge != NoId && unresolved.contains(base.graph(), finding.edge)))
      continue;
    Strings &notes = fixed.emplace_back(finding).notes = {};
    if (inWaivers.lists(finding))
      notes.emplace_back("a waiver hides it now");
    else if (head.excludes(finding.file))
      notes.emplace_back("its file is excluded now");
    else if (!head.project->config().runsRule(finding.rule))
      notes.emplace_back("its rule no longer runs");
  }
  return fixed;
}

void compareBaselines(const JudgedRevision &base, const JudgedRevision &head, RevisionDiff &diff) {
  // A base without a config borrows the work tree's, and its baseline with it.
  const bool isBorrowed =
      llvm::is_contained(base.project->revision().extraFiles, base.project->baselinePath());
  const Baseline before =
      isBorrowed ? Baseline() : withRenamedFiles(base.baseline, base.namesInOther);
  const Baseline after = withRenamedFiles(head.baseline, base.namesInOther);
  // An entry that was only recorded anew is no change.
  const Baseline restated = FindingFilter(before, &head.graph()).restatedFor(head.findings());
  const Baseline matched = entriesMatchedBy(head.graph(), head.findings());
  diff.added.baselineEntries = subtract(after, unite(restated, before)).size();
  diff.removed.baselineEntries = llvm::count_if(subtract(before, after), [&](const auto &item) {
    return !item.second.isLoose || !matched.contains(item.first);
  });
}

} // namespace

Expected<RevisionDiff> diffSince(ProjectOptions options, const std::string &revision) {
  if (!Git::around(options.root))
    return failure("diff needs git, but " + options.root + " is not in a git repository");
  Expected<Change> change = Change::of({.since = revision}, options.root, Snapshot());
  if (!change)
    return change.takeError();
  options.scan.listsReads = true;
  JudgedRevision base, head;
  if (Error error = Project::open(options, change->revision()).moveInto(head.project))
    return error;
  if (Error error = head.analyze(*head.project))
    return error;
  Expected<Revision> baseRevision = change->base();
  if (!baseRevision)
    return baseRevision.takeError();
  RevisionDiff diff{revision, baseRevision->commit};
  if (Error error = judgeBase(*head.project, *baseRevision, base))
    return error;
  Expected<Renames> renames =
      renamesSince(*head.project->workspace().git(), diff.baseCommit, head.project->revision());
  if (!renames)
    return renames.takeError();

  base.namesInOther = storedNamesOf(*renames, *head.project);
  for (const auto &[oldName, newName] : base.namesInOther)
    head.namesInOther[newName] = oldName;
  compareDependencies(base, head, diff);
  compareBaselines(base, head, diff);
  diff.added.findings = findNewFindings(base, head);
  llvm::append_range(diff.added.findings, findNewWaivedFindings(base, head));
  sortFindings(diff.added.findings);
  diff.removed.findings = findFixedFindings(base, head);
  diff.cost = growthBetween(base.analysis.scan.reads, head.analysis.scan.reads, options.scan.jobs);
  diff.added.scan = std::move(head.analysis.scan);
  diff.removed.scan = std::move(base.analysis.scan);
  return diff;
}

} // namespace layerlint
