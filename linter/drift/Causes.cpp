// From causes to findings: which of them may be reported, where they sit, and their words.
#include "drift/Ledger.h"

#include "drift/Misreadings.h"
#include "support/Paths.h"
#include "support/Words.h"

namespace layerlint {
namespace {

constexpr StringRef Regenerate = "run Doxygen again, into an empty folder";

class CauseReporter {
public:
  CauseReporter(const Ledger &ledger, DriftOutcome &outcome)
      : ledger(ledger), catalog(ledger.catalog), request(catalog.request), graph(request.graph),
        outcome(outcome) {}

  void run() {
    for (const auto &[key, cause] : ledger.causes()) {
      std::optional<Finding> finding =
          key.kind == FindingKind::Undocumented ? undocumented(key, cause) : stale(key, cause);
      if (!finding)
        continue;
      for (const StringRef path : cause.maps)
        finding->maps.push_back(catalog.nameOfPath(path));
      std::ranges::sort(finding->maps);
      outcome.findings.push_back(std::move(*finding));
    }
    // An unsure page is listed once, not again for each include of a file that it fits.
    llvm::BitVector isListed(catalog.files.size());
    for (const DocFile &file : catalog.files)
      for (const DocId fit : file.fits)
        isListed.set(fit);
    for (const Link &link : ledger.links.all())
      if (link.isInDoubt && !link.isDrawn && !link.isMissing && !isListed[link.included])
        noteDoubt(link);
    llvm::append_range(outcome.undecided, catalog.undecided);
    noteUnreadSubjects();
    noteUnmappedFiles();
  }

private:
  const std::string &nameOf(DocId id) const { return catalog.files[id].name; }

  bool isIgnored(const Edge &edge) const {
    return !graph.isBlamable(edge.from) ||
           (request.ignoresInactive && edge.evidence == Evidence::Inactive);
  }

  void leaveUndecided(const Edge &edge, const Twine &why) {
    outcome.undecided.push_back(
        {nameOf(edge.from), edge.line,
         ("no map shows the include of " + nameOf(edge.to) + ", but " + why).str()});
  }

  std::string alternativesOf(const Cause &cause) const {
    Strings names;
    for (const DocId id : cause.alternatives)
      names.push_back(nameOf(id));
    return listed(names, 3);
  }

  std::optional<Finding> undocumented(CauseKey key, const Cause &cause) {
    const Link &link = *ledger.links.find(key.includer, key.target);
    const Edge &edge = graph.edge(link.edge);
    if (isIgnored(edge))
      return std::nullopt;
    if (const StringRef why = whyOverlooked(catalog, edge); !why.empty()) {
      leaveUndecided(edge, why);
      return std::nullopt;
    }
    Finding finding = Finding::at(graph, link.edge, FindingKind::Undocumented);
    finding.message = "the docs do not show that this file includes " + nameOf(key.target);
    finding.help = (Regenerate + ", or remove the #include").str();
    finding.isWarning = link.strength == Strength::Guess;
    if (finding.isWarning)
      finding.notes.emplace_back("no map names that file, but others in its folder are documented; "
                                 "a 'doxyfile' in the rule would settle whether it is");
    if (!cause.alternatives.empty())
      finding.notes.push_back("a map without arrows would look the same if this file had instead "
                              "stopped including " +
                              alternativesOf(cause));
    return finding;
  }

  /// Whether the code proves that the file does not have the include.
  bool isDecided(CauseKey key, const Cause &cause) {
    std::string why;
    if (catalog.files[key.target].presence == Presence::Unsure)
      return false;
    if (key.includer == NoId)
      return true;
    if (ledger.links.isOpen(key.includer))
      why = "a computed include there may be that one";
    else
      why = whyImagined(request, key.includer, nameOf(key.target));
    if (!why.empty())
      outcome.undecided.push_back({catalog.nameOfPath(cause.firstMap->path), cause.firstLine,
                                   "the map has an include of " + nameOf(key.target) + " in " +
                                       nameOf(key.includer) + ", but " + why});
    return why.empty();
  }

  std::optional<Finding> stale(CauseKey key, const Cause &cause) {
    if ((key.includer != NoId && !catalog.isBlamable(key.includer)) || !isDecided(key, cause))
      return std::nullopt;
    const std::string &target = nameOf(key.target);
    Finding finding{.kind = FindingKind::Stale,
                    .file = catalog.nameOfPath(cause.firstMap->path),
                    .line = cause.firstLine,
                    .target = target};
    finding.help = Regenerate;
    Strings includers;
    for (const DocId id : cause.includers)
      if (catalog.isBlamable(id))
        includers.push_back(nameOf(id));

    if (catalog.files[key.target].presence == Presence::Gone) {
      finding.message = "the docs still show " + target + ", which is no longer in the project";
      if (!includers.empty())
        finding.notes.push_back("they have it as an include of " + listed(includers, 3));
    } else if (key.includer == NoId) {
      finding.message = "the docs show that " + subjectOf(*cause.firstMap) + " reaches " + target +
                        ", but it no longer does";
      finding.notes.emplace_back("a map without arrows does not show which file included it");
    } else {
      includers = {nameOf(key.includer)};
      finding.message = "the docs show that this file " +
                        std::string(cause.isDirect ? "includes " : "reaches ") + target +
                        ", but it no longer does";
      finding.help += ", or restore the #include";
    }
    if (!includers.empty())
      std::tie(finding.file, finding.line) = std::pair(includers.front(), 1U);
    if (!cause.alternatives.empty())
      finding.notes.push_back("a map without arrows would look the same if this file had instead "
                              "started including " +
                              alternativesOf(cause));
    finding.touchesChange = cause.touchesChange;
    return finding;
  }

  const std::string &subjectOf(const IncludeMap &map) const {
    return nameOf(llvm::find_if(catalog.maps, [&](const PlacedMap &placed) {
                    return &placed.map == &map;
                  })->subject());
  }

  void noteDoubt(const Link &link) {
    if (link.edge == NoId)
      return;
    const Edge &edge = graph.edge(link.edge);
    if (edge.from != link.includer || edge.to != link.included || edge.from == edge.to ||
        isIgnored(edge) || catalog.files[edge.from].standing < Standing::InXml)
      return;
    if (edge.isConditional())
      leaveUndecided(edge, "Doxygen may skip " + edge.condition);
    else if (edge.computed)
      leaveUndecided(edge, "Doxygen may not expand the macro");
    else if (link.strength == Strength::Must)
      leaveUndecided(edge, "the maps may have been cut short");
    else if (catalog.files[edge.to].standing != Standing::Linked)
      leaveUndecided(edge, "Doxygen may not document that file");
    else
      leaveUndecided(edge, "Doxygen may not find that file by this name");
  }

  void noteUnreadSubjects() {
    for (const PlacedMap &placed : catalog.maps) {
      const DocFile &subject = catalog.files[placed.subject()];
      if (subject.presence == Presence::Unread && placed.direction == Direction::Includes &&
          placed.files.size() > 1 && isCFamilyFile(subject.name))
        outcome.undecided.push_back(
            {catalog.nameOfPath(placed.map.path), placed.map.nodes.front().line,
             "the map is about " + subject.name + ", which is excluded or outside the project"});
    }
  }

  /// Doxygen draws a graph for each file that has an include.
  void noteUnmappedFiles() {
    llvm::BitVector isMapped(catalog.files.size());
    for (const PlacedMap &placed : catalog.maps)
      if (placed.direction == Direction::Includes)
        isMapped.set(placed.subject());
    Problem note{
        .cause = "a documented file has includes but no map of them",
        .help = "run Doxygen again if the file is new; a file with DOT_GRAPH_MAX_NODES includes "
                "or more gets a map only with GENERATE_XML = YES",
        .count = 0,
        .unit = "file"};
    for (const FileId id : graph.fileIds()) {
      if (isMapped[id] || !graph.isBlamable(id) || !catalog.isParsed(id) ||
          catalog.files[id].standing != Standing::Linked ||
          llvm::all_of(graph.edgesFrom(id), [&](EdgeId edge) {
            return graph.edge(edge).isConditional() || graph.edge(edge).computed;
          }))
        continue;
      if (note.count++ == 0)
        note.file = nameOf(id);
    }
    if (note.count > 0)
      outcome.notes.push_back(std::move(note));
  }

  const Ledger &ledger;
  const Catalog &catalog;
  const DriftRequest &request;
  const IncludeGraph &graph;
  DriftOutcome &outcome;
};

} // namespace

void reportCauses(const Ledger &ledger, DriftOutcome &outcome) {
  CauseReporter(ledger, outcome).run();
}

} // namespace layerlint
