// Looks for Doxygen's output, for `init`.
#include "drift/Drift.h"

#include "drift/read/DoxygenSettings.h"
#include "drift/read/MapFiles.h"
#include "drift/read/PageName.h"
#include "support/Paths.h"

namespace layerlint {
namespace {

struct Sightings {
  /// Nearest to the root first.
  Strings outputFolders;
  Strings doxyfiles;
};

bool isDoxyfileName(StringRef name) {
  const std::string lower = name.lower();
  const StringRef extension = extensionOf(lower);
  return (StringRef(lower).contains("doxyfile") && extension != ".in" && extension != ".xml" &&
          extension != ".bak" && extension != ".xsd") ||
         extension == ".doxy" ||
         (StringRef(lower).contains("doxy") &&
          llvm::is_contained<StringRef>({".cfg", ".conf", ".config"}, extension));
}

bool isDoxygenOutput(StringRef name) {
  return name == "doxygen.css" || name == "compound.xsd" ||
         splitGraphName(stemOf(name)).direction != Direction::Unknown ||
         (name.ends_with(".map") && shortNameNumber(stemOf(name))) ||
         ((name.ends_with(".html") || name.ends_with(".xml")) &&
          isCFamilyFile(decodePageName(stemOf(name))));
}

/// Docs in a build folder are passed over, since a fresh clone would not have them.
Sightings search(const Workspace &workspace) {
  constexpr size_t MostLevels = 6;
  Sightings seen;
  Strings level{workspace.root()};
  for (size_t depth = 0; depth < MostLevels && !level.empty(); ++depth) {
    Strings below;
    for (const std::string &folder : level) {
      Expected<std::vector<FolderEntry>> entries = workspace.snapshot().list(folder);
      if (!entries) {
        llvm::consumeError(entries.takeError());
        continue;
      }
      for (const FolderEntry &entry : *entries) {
        const std::string path = joinPath(folder, entry.name);
        if (entry.kind == EntryKind::Folder && !entry.name.starts_with('.') &&
            workspace.buildFolderOf(path).empty())
          below.push_back(path);
        else if (entry.kind == EntryKind::File && isDoxyfileName(entry.name))
          seen.doxyfiles.push_back(path);
        else if (entry.kind == EntryKind::File && isDoxygenOutput(entry.name) &&
                 !llvm::is_contained(seen.outputFolders, outputFolderOf(path)))
          seen.outputFolders.emplace_back(outputFolderOf(path));
      }
    }
    level = std::move(below);
  }
  return seen;
}

/// Whether Doxygen, so configured, reads every file that the maps are about and that can be found.
bool explainsMaps(const Workspace &workspace, StringRef doxyfile, ArrayRef<IncludeMap> maps,
                  ArrayRef<std::string> sources) {
  Expected<DoxygenSettings> settings = DoxygenSettings::read(workspace, doxyfile);
  if (!settings) {
    llvm::consumeError(settings.takeError());
    return false;
  }
  llvm::StringMap<bool> isRead;
  for (const std::string &path : sources)
    isRead[baseName(path)] |= settings->reads(path);
  return llvm::all_of(maps, [&](const IncludeMap &map) {
    const auto found = isRead.find(baseName(map.subject));
    return found == isRead.end() || found->second;
  });
}

/// Docs that came with a vendored library, or belong to another project, are about other files.
bool isAboutProject(ArrayRef<IncludeMap> maps, ArrayRef<std::string> sources) {
  llvm::StringSet<> names;
  for (const std::string &path : sources)
    names.insert(baseName(path));
  return 2 * size_t(llvm::count_if(
                 maps,
                 [&](const IncludeMap &map) { return names.contains(baseName(map.subject)); })) >
         maps.size();
}

} // namespace

std::optional<FoundDocs> findDoxygenOutput(const Workspace &workspace) {
  Sightings seen = search(workspace);
  if (seen.outputFolders.empty())
    return std::nullopt;
  const Strings sources = workspace.list().files;
  for (StringRef folder : seen.outputFolders) {
    const StringRef above = folderOf(folder);
    if (above != workspace.root() && baseName(folder) == "html" &&
        llvm::is_contained(seen.outputFolders, joinPath(above, "xml")))
      folder = above;
    Expected<MapFiles> files = readMapFiles(workspace, folder, {}, 1);
    if (!files) {
      llvm::consumeError(files.takeError());
      continue;
    }
    if (!isAboutProject(files->maps, sources))
      continue;
    FoundDocs found{relativePath(workspace.root(), folder)};
    // A Doxyfile above the output is likelier than one elsewhere.
    std::ranges::stable_sort(seen.doxyfiles, std::greater(), [&](StringRef path) {
      return pathBelow(folderOf(path), folder) ? folderOf(path).size() : 0;
    });
    const auto doxyfile = llvm::find_if(seen.doxyfiles, [&](StringRef path) {
      return explainsMaps(workspace, path, files->maps, sources);
    });
    if (doxyfile != seen.doxyfiles.end())
      found.doxyfile = relativePath(workspace.root(), *doxyfile);
    return found;
  }
  return std::nullopt;
}

} // namespace layerlint
