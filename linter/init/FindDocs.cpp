#include "init/FindDocs.h"

#include "drift/read/DoxygenSettings.h"
#include "drift/read/MapFiles.h"
#include "drift/read/formats/PageName.h"
#include "support/FileTypes.h"
#include "support/Paths.h"
#include "support/Words.h"

namespace layerlint {
namespace {

/// The folders and files whose names look like Doxygen's, with those nearest to the root first.
struct DoxygenPaths {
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

/// Build folders are skipped, since a fresh clone would not have them.
DoxygenPaths findDoxygenPaths(const Workspace &workspace) {
  constexpr size_t MostLevels = 6;
  DoxygenPaths paths;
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
          paths.doxyfiles.push_back(path);
        else if (entry.kind == EntryKind::File && isDoxygenOutput(entry.name) &&
                 !llvm::is_contained(paths.outputFolders, outputFolderOf(path)))
          paths.outputFolders.emplace_back(outputFolderOf(path));
      }
    }
    level = std::move(below);
  }
  return paths;
}

/// Whether the Doxyfile can have made the maps: its INPUT has each subject that still exists.
bool explainsMaps(const Workspace &workspace, StringRef doxyfile, ArrayRef<IncludeMap> maps,
                  ArrayRef<std::string> sources) {
  Expected<DoxygenSettings> settings = DoxygenSettings::read(workspace, doxyfile, maps);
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

/// Whether most maps are about files of the project, and not of another project or a library.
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

std::optional<FoundDocs> findDoxygenOutput(const Workspace &workspace, Strings &omissions) {
  DoxygenPaths paths = findDoxygenPaths(workspace);
  if (paths.outputFolders.empty())
    return std::nullopt;
  const Strings sources = workspace.list().files;
  for (StringRef folder : paths.outputFolders) {
    const StringRef above = folderOf(folder);
    if (above != workspace.root() && baseName(folder) == "html" &&
        llvm::is_contained(paths.outputFolders, joinPath(above, "xml")))
      folder = above;
    FoundDocs found{folder == workspace.root() ? "." : relativePath(workspace.root(), folder)};
    Expected<MapFiles> files = readMapFiles(workspace, {found.maps}, 1);
    if (!files) {
      omissions.push_back(describeUnusableDocs(workspace, found.maps, files.takeError()));
      continue;
    }
    if (!isAboutProject(files->maps, sources)) {
      omissions.push_back(describeUnusableDocs(
          found.maps, "most of its maps are about files that this project does not have"));
      continue;
    }
    // The Doxyfiles in the folders above the output are tried first, nearest first.
    std::ranges::stable_sort(paths.doxyfiles, std::greater(), [&](StringRef path) {
      return pathBelow(folderOf(path), folder) ? folderOf(path).size() : 0;
    });
    const auto doxyfile = llvm::find_if(paths.doxyfiles, [&](StringRef path) {
      return explainsMaps(workspace, path, files->maps, sources);
    });
    if (doxyfile != paths.doxyfiles.end())
      found.doxyfile = relativePath(workspace.root(), *doxyfile);
    return found;
  }
  return std::nullopt;
}

std::string describeUnusableDocs(StringRef folder, const Twine &reason) {
  return ("the Doxygen output in " + folder + " got no drift rule: " + reason).str();
}

std::string describeUnusableDocs(const Workspace &workspace, StringRef folder, Error errors) {
  Strings reasons;
  llvm::handleAllErrors(std::move(errors), [&](const InputError &error) {
    const std::string &path = error.location.path;
    reasons.push_back((path.empty() ? "" : relativePath(workspace.root(), path) + ": ") +
                      error.cause);
  });
  return describeUnusableDocs(folder, listed(reasons, 1));
}

} // namespace layerlint
