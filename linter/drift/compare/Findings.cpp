#include "drift/compare/Differences.h"

#include "drift/compare/Compare.h"
#include "support/FileTypes.h"
#include "support/Paths.h"
#include "support/Words.h"

namespace layerlint {
namespace {

constexpr StringRef RunDoxygenAgain = "run Doxygen again, into an empty folder";

/// Turns the differences of one Doxygen run into findings: decides which of them are certain, which
/// line each is reported on, and what it says. The uncertain ones are listed as undecided.
class DifferenceReporter {
public:
  DifferenceReporter(const Differences &differences, bool ignoresInactive, DriftOutcome &outcome)
      : differences(differences), graph(differences.graph), files(differences.run.files),
        ignoresInactive(ignoresInactive), outcome(outcome), hasIncludeList(files.size()) {}

  void run() {
    for (const ResolvedMap &map : differences.run.maps)
      if (map.isList() && map.direction == Direction::Includes)
        hasIncludeList.set(map.subjectFile());
    for (const auto &[key, difference] : differences.all()) {
      if (setAsideIfPageDisagrees(key, difference))
        continue;
      std::optional<Finding> finding = key.kind == FindingKind::Undocumented
                                           ? undocumentedFinding(key, difference)
                                           : staleFinding(key, difference);
      if (!finding)
        continue;
      finding->drift.maps.assign(difference.maps.begin(), difference.maps.end());
      outcome.findings.push_back(std::move(*finding));
    }
    listUnconfirmedEdges();
    llvm::append_range(outcome.undecided, differences.run.undecided);
    llvm::append_range(outcome.undecided, differences.undecided);
    listUnscannedSubjects();
    noteFilesWithoutMap();
  }

private:
  const std::string &nameOf(DocFileId id) const { return files[id].name; }
  bool isProjectFile(DocFileId id) const {
    return id < graph.files().size() && graph.isProjectFile(id);
  }

  void addUndecided(const Edge &edge, const Twine &reason) {
    outcome.undecided.push_back(
        {nameOf(edge.from), edge.line,
         ("no map shows the include of " + nameOf(edge.to) + ", but " + reason).str()});
  }

  /// Old versions of Doxygen keep the pictures of an earlier run if Graphviz fails. So if such a
  /// map shows a difference that the includer's own page does not, the page is believed.
  bool setAsideIfPageDisagrees(DifferenceKey key, const Difference &difference) {
    if (!difference.isOnlyInOldMaps || key.includer == NoId || !hasIncludeList[key.includer])
      return false;
    outcome.undecided.push_back({difference.firstMap->name, difference.firstLine,
                                 "the map and the page of " + nameOf(key.includer) +
                                     " disagree on whether it includes " + nameOf(key.target),
                                 RunDoxygenAgain.str()});
    return true;
  }

  /// `otherChange` is "started" or "stopped".
  void noteAlternatives(const Difference &difference, StringRef otherChange,
                        Finding &finding) const {
    Strings names;
    for (const DocFileId id : difference.alternatives)
      names.push_back(nameOf(id));
    if (!names.empty())
      finding.notes.push_back("a map without arrows would look the same if this file had instead " +
                              otherChange.str() + " including " + listed(names, 3));
  }

  std::optional<Finding> undocumentedFinding(DifferenceKey key, const Difference &difference) {
    const ExpectedEdge *expected = differences.expected.find(key.includer, key.target);
    assert(expected && "an undocumented include is an expected edge");
    const Edge &edge = graph.edge(expected->line);
    if (!isReportable(graph, edge, ignoresInactive))
      return std::nullopt;
    if (const StringRef why = differences.run.skippedLines.lookup(expected->line); !why.empty()) {
      addUndecided(edge, why);
      return std::nullopt;
    }
    Finding finding = Finding::at(graph, expected->line, FindingKind::Undocumented);
    finding.message = "the docs do not show that this file includes " + nameOf(key.target);
    finding.help = (RunDoxygenAgain + ", or remove the #include").str();
    finding.isWarning = expected->certainty == Certainty::Likely;
    if (finding.isWarning)
      finding.notes.emplace_back("no map names that file, but others in its folder are documented; "
                                 "a 'doxyfile' in the rule would settle whether it is");
    noteAlternatives(difference, "stopped", finding);
    return finding;
  }

  /// Why Doxygen may still see an include that the graph lacks; empty if it cannot.
  StringRef reasonToKeep(DocFileId includer, DocFileId target) const {
    if (differences.expected.hasUnknownIncludes(includer))
      return "a computed include there may be that one";
    for (const PhantomInclude &phantom : files[includer].phantomIncludes)
      if (StringRef(phantom.lineText).contains(baseName(nameOf(target))))
        return phantom.reason;
    return "";
  }

  std::optional<Finding> staleFinding(DifferenceKey key, const Difference &difference) {
    if (files[key.target].state == FileState::Ambiguous ||
        (key.includer != NoId && !isProjectFile(key.includer)))
      return std::nullopt;
    const StringRef reason = key.includer == NoId ? "" : reasonToKeep(key.includer, key.target);
    if (!reason.empty()) {
      outcome.undecided.push_back({difference.firstMap->name, difference.firstLine,
                                   "the map has an include of " + nameOf(key.target) + " in " +
                                       nameOf(key.includer) + ", but " + reason.str()});
      return std::nullopt;
    }
    Finding finding = describeStale(key, difference);
    noteAlternatives(difference, "started", finding);
    auto participants = std::make_shared<FileSet>();
    for (const DocFileId id :
         llvm::concat<const DocFileId>(difference.includers, difference.suspects))
      if (id < graph.files().size())
        participants->set(id);
    finding.participants = std::move(participants);
    return finding;
  }

  /// The finding is on line 1 of the includer if the maps show which file that is, else in the map.
  Finding describeStale(DifferenceKey key, const Difference &difference) const {
    const std::string &target = nameOf(key.target);
    Finding finding{.kind = FindingKind::Stale,
                    .file = difference.firstMap->name,
                    .line = difference.firstLine,
                    .target = target};
    finding.help = RunDoxygenAgain;
    Strings includers;
    for (const DocFileId id : difference.includers)
      if (isProjectFile(id))
        includers.push_back(nameOf(id));

    if (files[key.target].state == FileState::Deleted) {
      finding.message = "the docs still show " + target + ", which is no longer in the project";
      if (!includers.empty())
        finding.notes.push_back("they have it as an include of " + listed(includers, 3));
    } else if (key.includer == NoId) {
      finding.message = "the docs show that " + nameOf(difference.firstMap->subjectFile()) +
                        " reaches " + target + ", but it no longer does";
      finding.notes.emplace_back("a map without arrows does not show which file included it");
    } else {
      includers = {nameOf(key.includer)};
      finding.message = "the docs show that this file " +
                        std::string(difference.isDirect ? "includes " : "reaches ") + target +
                        ", but it no longer does";
      finding.help += ", or restore the #include";
    }
    if (!includers.empty())
      std::tie(finding.file, finding.line) = std::pair(includers.front(), 1U);
    return finding;
  }

  /// Lists the includes that no map shows, but whose absence does not prove drift.
  void listUnconfirmedEdges() {
    // An ambiguous page is listed once, and not again for each include of one of its candidates.
    llvm::BitVector isCandidate(files.size());
    for (const DocFile &file : files)
      for (const DocFileId candidate : file.candidates)
        isCandidate.set(candidate);
    for (const ExpectedEdge &edge : differences.expected.all())
      if (edge.isUnconfirmed && !edge.isDrawn && !edge.isUndocumented && edge.line != NoId &&
          !isCandidate[edge.included])
        listUnconfirmed(edge);
  }

  void listUnconfirmed(const ExpectedEdge &expected) {
    const Edge &edge = graph.edge(expected.line);
    if (edge.from != expected.includer || edge.to != expected.included || edge.from == edge.to ||
        !isReportable(graph, edge, ignoresInactive) ||
        files[edge.from].status < DocStatus::InXmlOnly)
      return;
    if (edge.isConditional())
      addUndecided(edge, "Doxygen may skip " + edge.condition.str());
    else if (edge.computed)
      addUndecided(edge, "Doxygen may not expand the macro");
    else if (expected.certainty == Certainty::Required)
      addUndecided(edge, "the maps may have been cut short");
    else if (files[edge.to].status != DocStatus::Documented)
      addUndecided(edge, "Doxygen may not document that file");
    else
      addUndecided(edge, "Doxygen may not find that file by this name");
  }

  void listUnscannedSubjects() {
    for (const ResolvedMap &map : differences.run.maps) {
      const DocFile &subject = files[map.subjectFile()];
      if (subject.state == FileState::Unscanned && map.direction == Direction::Includes &&
          map.files.size() > 1 && isCFamilyFile(subject.name))
        outcome.undecided.push_back({map.name, map.nodes.front().line,
                                     "the map is about " + subject.name +
                                         ", which is excluded, generated or outside the project"});
    }
  }

  bool hasUnconditionalInclude(FileId id) const {
    return llvm::any_of(graph.edgesFrom(id), [&](EdgeId edge) {
      return graph.edge(edge).kind == EdgeKind::Include && !graph.edge(edge).isConditional() &&
             !graph.edge(edge).computed;
    });
  }

  /// Doxygen draws a graph for each documented file that has an include, so a file without one is
  /// probably newer than the docs.
  void noteFilesWithoutMap() {
    llvm::BitVector hasMap(files.size());
    for (const ResolvedMap &map : differences.run.maps)
      if (map.direction == Direction::Includes)
        hasMap.set(map.subjectFile());
    Problem note{
        .cause = "a documented file has includes but no map of them",
        .help = "run Doxygen again if the file is new; a file with DOT_GRAPH_MAX_NODES includes "
                "or more gets a map only with GENERATE_XML = YES",
        .count = 0,
        .unit = "file"};
    size_t namedWithoutMap = 0;
    for (const FileId id : graph.fileIds()) {
      if (hasMap[id] || !graph.isProjectFile(id) || !files[id].isParsed ||
          files[id].status != DocStatus::Documented || !hasUnconditionalInclude(id))
        continue;
      namedWithoutMap += files[id].mayBeNew ? 0 : 1;
      if (note.count++ == 0)
        note.file = nameOf(id);
    }
    if (note.count > 0)
      outcome.notes.push_back(std::move(note));
    // If the rule names only a selection of the maps, most files are absent from them.
    if (namedWithoutMap <= hasMap.count() / 4)
      listNewFiles();
  }

  /// A file without includes has no graph, so its absence shows only where all files have lists.
  void listNewFiles() {
    const bool hasLists = hasIncludeList.any();
    for (const FileId id : graph.fileIds())
      if (files[id].mayBeNew && graph.isProjectFile(id) && files[id].isParsed &&
          (hasLists || hasUnconditionalInclude(id)))
        outcome.undecided.push_back({nameOf(id), 1,
                                     "no map names this file, so it may be newer than the docs",
                                     RunDoxygenAgain.str()});
  }

  const Differences &differences;
  const IncludeGraph &graph;
  const std::vector<DocFile> &files;
  bool ignoresInactive;
  DriftOutcome &outcome;
  /// The files whose page or XML lists their includes.
  llvm::BitVector hasIncludeList;
};

} // namespace

void reportDifferences(const Differences &differences, bool ignoresInactive,
                       DriftOutcome &outcome) {
  DifferenceReporter(differences, ignoresInactive, outcome).run();
}

} // namespace layerlint
