// Reads a rule's maps and Doxyfile, and builds one `DoxygenRun` for each output folder.
#include "drift/read/Read.h"

#include "drift/read/DoxygenRunBuilder.h"
#include "drift/read/MapFiles.h"
#include "drift/read/formats/PageName.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <map>

namespace layerlint {
namespace {

using MapList = std::vector<IncludeMap>;

/// A file that several patterns name counts once.
Expected<MapFiles> readAllMaps(const Workspace &workspace, ArrayRef<LocatedText> patterns,
                               unsigned jobs) {
  MapFiles all;
  ErrorList errors;
  llvm::StringSet<> seen;
  for (const LocatedText &pattern : patterns) {
    Expected<MapFiles> files = readMapFiles(workspace, pattern, jobs);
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

Expected<std::optional<DoxygenSettings>> readSettings(const Workspace &workspace,
                                                      const std::optional<LocatedText> &doxyfile,
                                                      ArrayRef<IncludeMap> maps) {
  if (!doxyfile)
    return std::nullopt;
  Expected<std::string> path = resolveFile(workspace, *doxyfile, "Doxyfile");
  if (!path)
    return path.takeError();
  return DoxygenSettings::read(workspace, *path, maps);
}

/// Groups the maps by the folder above `html` or `xml`, since a file that one run of Doxygen
/// documents need not be documented in another. Maps that were copied elsewhere join the run, if
/// there is just one.
std::vector<MapList> splitIntoRuns(MapList maps, bool isOneRun) {
  std::map<std::string, MapList> byFolder;
  for (IncludeMap &map : maps) {
    const StringRef folder = outputFolderOf(map.path);
    const bool isOutput =
        llvm::is_contained<StringRef>({"html", "xml", "latex", "docbook", "rtf"}, baseName(folder));
    MapList &list = byFolder[isOutput && !isOneRun ? folderOf(folder).str() : ""];
    list.push_back(std::move(map));
  }
  std::vector<MapList> runs;
  const bool joinsCopies = byFolder.size() == 2 && byFolder.contains("");
  for (auto &[folder, list] : byFolder)
    std::ranges::move(
        list, std::back_inserter(joinsCopies && !runs.empty() ? runs.back() : runs.emplace_back()));
  return runs;
}

/// `mapCount` includes the maps that were dropped because their subject fits several project files.
bool concernsProject(const Workspace &workspace, const DoxygenRun &run, size_t mapCount) {
  return run.maps.size() < mapCount || llvm::any_of(
                                           run.maps,
                                           [&](const ResolvedMap &map) {
                                             const DocFile &subject = run.files[map.subjectFile()];
                                             return subject.state != FileState::Unscanned ||
                                                    workspace.nameOf(subject.path);
                                           });
}

} // namespace

Expected<DoxygenDocs> readDoxygenDocs(const Workspace &workspace, const IncludeGraph &graph,
                                      ArrayRef<LocatedText> maps,
                                      const std::optional<LocatedText> &doxyfile, unsigned jobs) {
  Expected<MapFiles> files = readAllMaps(workspace, maps, jobs);
  if (!files)
    return files.takeError();
  std::optional<DoxygenSettings> settings;
  if (Error error = readSettings(workspace, doxyfile, files->maps).moveInto(settings))
    return error;

  DoxygenDocs docs{.pathsRead = std::move(files->pathsRead)};
  if (settings)
    llvm::append_range(docs.pathsRead, settings->pathsRead);
  bool isAboutProject = files->maps.empty();
  for (MapList &list : splitIntoRuns(std::move(files->maps), settings.has_value())) {
    const size_t mapCount = list.size();
    docs.runs.push_back(
        buildRun(workspace, graph, settings ? &*settings : nullptr, std::move(list)));
    isAboutProject = isAboutProject || concernsProject(workspace, docs.runs.back(), mapCount);
  }
  if (isAboutProject)
    return docs;
  const ResolvedMap &example = docs.runs.front().maps.front();
  return errorAt({example.path},
                 "no map is about a file that can be found in the project; this one is about " +
                     inQuotes(printable(example.subject)),
                 "check 'maps' and the project's root, or give the rule a 'doxyfile'");
}

} // namespace layerlint
