#include "drift/Drift.h"

#include "drift/Diagram.h"
#include "drift/Ledger.h"
#include "drift/read/MapFiles.h"
#include "drift/read/PageName.h"
#include "support/Paths.h"
#include "support/Words.h"

namespace layerlint {
namespace {

using MapSet = std::vector<const IncludeMap *>;

Expected<MapFiles> readAllMaps(const DriftRequest &request) {
  MapFiles all;
  ErrorList errors;
  llvm::StringSet<> seen;
  for (const NamedPath &named : request.maps) {
    Expected<MapFiles> files =
        readMapFiles(request.workspace, named.text, named.namedAt, request.jobs);
    if (!files) {
      errors.add(files.takeError());
      continue;
    }
    for (IncludeMap &map : files->maps)
      if (!seen.contains(map.path))
        all.maps.push_back(std::move(map));
    for (std::string &path : files->pathsRead)
      if (seen.insert(path).second)
        all.pathsRead.push_back(std::move(path));
  }
  if (!errors.empty())
    return errors.take();
  return all;
}

Expected<std::optional<DoxygenSettings>> readSettings(const DriftRequest &request) {
  if (!request.doxyfile)
    return std::nullopt;
  const std::string path = request.workspace.resolve(request.doxyfile->text);
  if (request.workspace.snapshot().kindOf(path) != EntryKind::File)
    return errorAt(request.doxyfile->namedAt,
                   "the Doxyfile " + inQuotes(request.doxyfile->text) + " is not a file",
                   "correct the path, which starts at the project's root");
  Expected<DoxygenSettings> settings = DoxygenSettings::read(request.workspace, path);
  if (!settings)
    return settings.takeError();
  return std::move(*settings);
}

/// Two runs of Doxygen have their own INPUT and their own page names, so a file that one names is
/// not thereby documented in the other. Each run shows in a folder such as `html` or `xml`.
std::vector<MapSet> splitIntoRuns(ArrayRef<IncludeMap> maps, bool isOneRun) {
  std::map<StringRef, MapSet> runs;
  for (const IncludeMap &map : maps) {
    const StringRef folder = outputFolderOf(map.path);
    const bool isOutput =
        llvm::is_contained<StringRef>({"html", "xml", "latex", "docbook", "rtf"}, baseName(folder));
    runs[isOutput && !isOneRun ? folderOf(folder) : ""].push_back(&map);
  }
  std::vector<MapSet> sets;
  const bool hasStrays = runs.size() == 2 && runs.contains("");
  for (const auto &[folder, set] : runs)
    llvm::append_range(hasStrays && !sets.empty() ? sets.back() : sets.emplace_back(), set);
  return sets;
}

/// A graph counts once, in however many forms it was read.
size_t countGraphs(const Catalog &catalog) {
  std::set<std::pair<DocId, Direction>> graphs;
  for (const PlacedMap &placed : catalog.maps)
    if ((placed.files.size() > 1 || !placed.map.isList()) &&
        catalog.files[placed.subject()].presence != Presence::Unread)
      graphs.emplace(placed.subject(), placed.direction);
  return graphs.size();
}

/// A map whose subject fits several files is about the project too, though it cannot be compared.
bool concernsProject(const Catalog &catalog, size_t mapCount) {
  return catalog.maps.size() < mapCount ||
         llvm::any_of(
             catalog.maps,
             [&](const PlacedMap &placed) {
               const DocFile &subject = catalog.files[placed.subject()];
               return subject.presence != Presence::Unread ||
                      catalog.request.workspace.nameOf(subject.path);
             });
}

/// Returns whether any of the maps is about the project.
bool compareRun(const DriftRequest &request, const DoxygenSettings *settings, const MapSet &maps,
                DriftOutcome &outcome) {
  Catalog catalog(request, settings);
  placeSubjects(catalog, maps);
  placePages(catalog);
  judgeStandings(catalog);

  Ledger ledger(catalog);
  settleDirections(ledger);
  compareArrows(ledger);
  compareOrders(ledger);
  compareReach(ledger);
  reportCauses(ledger, outcome);
  outcome.maps += countGraphs(catalog);
  return concernsProject(catalog, maps.size());
}

/// Several runs of Doxygen can show one cause.
void mergeRepeats(std::vector<Finding> &findings) {
  auto key = [](const Finding &finding) {
    return std::tie(finding.file, finding.line, finding.kind, finding.target);
  };
  std::ranges::stable_sort(findings, {}, key);
  std::vector<Finding> merged;
  for (Finding &finding : findings) {
    if (merged.empty() || key(merged.back()) != key(finding)) {
      merged.push_back(std::move(finding));
      continue;
    }
    Finding &first = merged.back();
    llvm::append_range(first.maps, finding.maps);
    std::ranges::sort(first.maps);
    first.maps.erase(std::ranges::unique(first.maps).begin(), first.maps.end());
    first.isWarning = first.isWarning && finding.isWarning;
    first.touchesChange = first.touchesChange || finding.touchesChange;
  }
  findings = std::move(merged);
}

} // namespace

Expected<DriftOutcome> checkDrift(const DriftRequest &request) {
  if (request.diagram)
    return checkDiagram(request, *request.diagram);
  Expected<std::optional<DoxygenSettings>> settings = readSettings(request);
  if (!settings)
    return settings.takeError();
  Expected<MapFiles> files = readAllMaps(request);
  if (!files)
    return files.takeError();

  DriftOutcome outcome{.pathsRead = std::move(files->pathsRead)};
  if (*settings)
    llvm::append_range(outcome.pathsRead, (*settings)->pathsRead);
  bool isRelevant = files->maps.empty();
  for (const MapSet &run : splitIntoRuns(files->maps, settings->has_value()))
    isRelevant |= compareRun(request, *settings ? &**settings : nullptr, run, outcome);
  if (!isRelevant)
    return errorAt({files->maps.front().path},
                   "no map is about a file that can be found in the project; this one is about " +
                       inQuotes(printable(files->maps.front().subject)),
                   "check 'maps' and the project's root, or give the rule a 'doxyfile'");

  mergeRepeats(outcome.findings);
  auto key = [](const Problem &problem) {
    return std::tie(problem.file, problem.line, problem.cause);
  };
  std::ranges::sort(outcome.undecided, {}, key);
  outcome.undecided.erase(std::ranges::unique(outcome.undecided, {}, key).begin(),
                          outcome.undecided.end());
  return outcome;
}

} // namespace layerlint
