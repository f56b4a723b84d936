#include "drift/read/MapFiles.h"

#include "drift/read/formats/MapText.h"
#include "drift/read/formats/PageName.h"
#include "support/Encoding.h"
#include "support/FileTypes.h"
#include "support/Glob.h"
#include "support/Limits.h"
#include "support/Parallel.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <algorithm>
#include <array>
#include <mutex>

namespace layerlint {
namespace {

/// What a file's name suggests that it holds. Only its content can confirm that it has a map.
enum class Role : uint8_t {
  /// An image, a script, or the graph or page of a class or folder. It is not read.
  Unrelated,
  Unknown,
  IncludeGraph,
  /// The HTML page of a source file.
  Page,
  /// The XML of a source file.
  Compound,
};

/// A file format in which Doxygen saves graphs, and the text that a complete file ends with.
struct MapFormat {
  StringRef suffix;
  StringRef closing;
};

/// The formats that tell most come first.
constexpr std::array<MapFormat, 4> GraphFormats{
    {{".dot", "}"}, {"_org.svg", "</svg>"}, {".svg", "</svg>"}, {".map", "</map>"}}};

const MapFormat *graphFormatOf(StringRef path) {
  const auto format = llvm::find_if(
      GraphFormats, [&](const MapFormat &format) { return path.ends_with(format.suffix); });
  return format == GraphFormats.end() ? nullptr : &*format;
}

bool startsWithAny(StringRef text, std::initializer_list<StringRef> starts) {
  return llvm::any_of(starts, [&](StringRef start) { return text.starts_with(start); });
}

bool endsWithAny(StringRef text, std::initializer_list<StringRef> ends) {
  return llvm::any_of(ends, [&](StringRef end) { return text.ends_with(end); });
}

Role roleOfGraph(StringRef stem) {
  stem.consume_back("_org");
  if (splitGraphName(stem).direction != Direction::Unknown)
    return Role::IncludeGraph;
  const bool isOtherKind = endsWithAny(stem, {"__graph", "_cgraph", "_icgraph"}) ||
                           (!isHashedName(stem) && startsWithAny(stem, {"dir_", "group__"}));
  return isOtherKind ? Role::Unrelated : Role::Unknown;
}

Role roleOfPage(StringRef stem, Role ofSourceFile) {
  if (isCFamilyFile(decodePageName(stem)))
    return ofSourceFile;
  const bool isOtherKind = endsWithAny(stem, {"_source", "-source", "-members", "-example"}) ||
                           (!stem.contains("_8") &&
                            startsWithAny(stem, {"class", "struct", "union", "namespace", "dir_"}));
  return isOtherKind ? Role::Unrelated : Role::Unknown;
}

Role roleOf(StringRef path) {
  if (graphFormatOf(path))
    return roleOfGraph(stemOf(path));
  if (endsWithAny(path, {".html", ".xhtml", ".xml"}))
    return roleOfPage(stemOf(path), path.ends_with(".xml") ? Role::Compound : Role::Page);
  const bool isOtherKind = isCFamilyFile(path) ||
                           endsWithAny(path, {".png", ".gif", ".jpg", ".pdf", ".eps", ".md5", ".js",
                                              ".css", ".tex", ".rtf", ".xsd", ".ttf", ".woff"});
  return isOtherKind ? Role::Unrelated : Role::Unknown;
}

/// A file that may hold include maps, and once it is read, those maps.
struct MapFile {
  std::string path;
  Role role = Role::Unknown;
  /// The config names the file itself, or by a glob, as against naming its folder.
  bool standsAlone = false;
  /// The same graph is also saved in a format that tells more, which is compared instead.
  bool isRedundant = false;
  /// It is a `.map` file with no `<map>` element, and is either blank or not.
  bool isBare = false, isBlank = false;
  std::vector<IncludeMap> maps;
};

/// Lists the files that a path or glob names and that may hold include maps.
class MapFileFinder {
public:
  explicit MapFileFinder(const Workspace &workspace) : workspace(workspace) {}

  Error find(StringRef pattern, const Location &namedAt) {
    const std::string path = workspace.resolve(pattern);
    const EntryKind kind = workspace.snapshot().kindOf(path);
    if (kind == EntryKind::File) {
      files.push_back({.path = path, .standsAlone = true});
      return Error::success();
    }
    if (kind == EntryKind::Folder)
      return walk(path, nullptr);

    const size_t wildcard = pattern.find_first_of("*?{");
    if (wildcard == StringRef::npos)
      return errorAt(namedAt, "the maps " + inQuotes(pattern) + " do not exist",
                     "run Doxygen first, or correct the path, which starts at the project's root");
    const size_t split = pattern.rfind('/', wildcard) + 1;
    Expected<Glob> glob = Glob::parse(pattern.substr(split));
    if (!glob)
      return errorAt(namedAt, causeOf(glob.takeError()));
    const std::string top = workspace.resolve(pattern.take_front(split));
    return workspace.snapshot().kindOf(top) == EntryKind::Folder ? walk(top, &*glob)
                                                                 : Error::success();
  }

  std::vector<MapFile> files;
  Strings folders;

private:
  /// Adds the files below `top`. With a glob, only those that match it or lie in a folder that
  /// does.
  Error walk(const std::string &top, const Glob *glob) {
    llvm::StringSet<> seen;
    std::vector<std::pair<std::string, bool>> pending{{top, glob == nullptr}};
    while (!pending.empty()) {
      const auto [folder, takesAll] = std::move(pending.back());
      pending.pop_back();
      if (!seen.insert(workspace.snapshot().realPath(folder)).second)
        continue;
      Expected<std::vector<FolderEntry>> entries = workspace.snapshot().list(folder);
      if (!entries)
        return entries.takeError();
      folders.push_back(workspace.snapshot().realPath(folder));
      for (const FolderEntry &entry : *entries) {
        std::string path = joinPath(folder, entry.name);
        const bool isLink = entry.kind == EntryKind::Link;
        const EntryKind kind = isLink ? workspace.snapshot().kindOf(path) : entry.kind;
        const bool isTaken = takesAll || glob->matches(*pathBelow(top, path));
        // A symlink to a folder above the docs would bring in the whole project.
        if (entry.name.starts_with('.') ||
            (isLink && pathBelow(workspace.snapshot().realPath(path), top)))
          continue;
        if (kind == EntryKind::Folder)
          pending.emplace_back(std::move(path), isTaken);
        else if (kind == EntryKind::File && isTaken && roleOf(path) != Role::Unrelated)
          files.push_back({.path = path, .role = roleOf(path), .standsAlone = !takesAll});
      }
    }
    std::ranges::sort(files, {}, &MapFile::path);
    return Error::success();
  }

  const Workspace &workspace;
};

/// Whether a graph's file has the name that Doxygen gave it. A short or hashed name counts, though
/// it does not tell what kind of graph it is.
bool isNamedByDoxygen(const MapFile &file) {
  StringRef stem = stemOf(file.path);
  stem.consume_back("_org");
  return file.role == Role::IncludeGraph || shortNameNumber(stem) || isHashedName(stem);
}

/// Whether the file is a complete picture that names no nodes, as `svg:cairo` draws them.
bool isOutlineOnly(StringRef path, StringRef text) {
  return path.ends_with(".svg") && text.rtrim().ends_with("</svg>") && text.contains("<path") &&
         !text.contains("class=\"graph\"") && !text.contains("<script");
}

void markRedundant(std::vector<MapFile> &files) {
  llvm::StringMap<MapFile *> bestByGraph;
  for (MapFile &file : files) {
    const MapFormat *format = graphFormatOf(file.path);
    file.isRedundant = false;
    if (!format || file.role == Role::Unrelated || !isNamedByDoxygen(file))
      continue;
    MapFile *&best = bestByGraph[StringRef(file.path).drop_back(format->suffix.size())];
    const bool isBetter = !best || format < graphFormatOf(best->path);
    if (best)
      (isBetter ? *best : file).isRedundant = true;
    if (isBetter)
      best = &file;
  }
}

/// Reads batches of files in parallel, and collects the errors of the damaged ones.
class MapFileReader {
public:
  MapFileReader(const Snapshot &snapshot, unsigned jobs) : snapshot(snapshot), buffers(jobs) {}

  void read(ArrayRef<MapFile *> batch) {
    parallelFor(buffers.size(), batch.size(), [&](unsigned worker, size_t index) {
      if (Error error = readOne(*batch[index], buffers[worker])) {
        const std::scoped_lock lock(mutex);
        errors.add(std::move(error));
      }
    });
  }

  ErrorList errors;

private:
  /// Looks at a small part of a redundant or oversized file, to tell whether it has to be read. A
  /// redundant file is read only if it seems cut off, so that the error can name the cause.
  Expected<bool> needsReading(const MapFile &file, std::string &bytes) const {
    constexpr size_t SampleBytes = 4096;
    const std::string path =
        snapshot.kindAt(file.path) == EntryKind::Link ? snapshot.realPath(file.path) : file.path;
    const uint64_t size = snapshot.entryAt(path).status.size;
    const bool isTooLarge = size > limits::MapBytes;
    if (isTooLarge ? file.role != Role::Unknown || file.standsAlone : !file.isRedundant)
      return true;
    const uint64_t offset = isTooLarge ? 0 : size - std::min<uint64_t>(size, SampleBytes);
    if (Error error = snapshot.readPart(path, offset, SampleBytes, bytes))
      return error;
    if (isTooLarge)
      return startsLikeMap(decodeText(bytes));
    return !StringRef(bytes).rtrim().ends_with(graphFormatOf(file.path)->closing);
  }

  /// For a file in which no map was found: whether its name and text show that it is a damaged one.
  static bool isDamagedMap(const MapFile &file, StringRef text) {
    const MapFormat *format = graphFormatOf(file.path);
    if (!format) // A complete page may be a redirect, and complete XML may be DocBook.
      return file.role != Role::Unknown && text.find("</html>") == StringRef::npos &&
             !endsWithAny(text.rtrim(), {"</doxygen>", "</section>"});
    if (file.role == Role::IncludeGraph && !file.isRedundant)
      return true;
    if (isNamedByDoxygen(file))
      return !text.contains(format->closing);
    return format->suffix == ".map" && StringRef("<map ").starts_with(text.trim());
  }

  Error readOne(MapFile &file, std::string &bytes) const {
    Expected<bool> isNeeded = needsReading(file, bytes);
    if (!isNeeded || !*isNeeded)
      return isNeeded.takeError();
    if (Error error = snapshot.readInto(file.path, limits::MapBytes, bytes))
      return error;
    normalizeSource(bytes);
    const MapText source{file.path, bytes, file.standsAlone};
    Expected<std::vector<IncludeMap>> maps = readMaps(source);
    if (!maps)
      return maps.takeError();
    if (maps->empty() && isOutlineOnly(file.path, bytes)) {
      file.role = Role::Unrelated;
      return Error::success();
    }
    file.isBare = isBareImageMap(source);
    file.isBlank = StringRef(bytes).trim().empty();
    if (maps->empty() && !file.isBare && isDamagedMap(file, bytes))
      return errorAt({file.path},
                     file.isBlank ? "the map is empty" : "the map is cut off or damaged",
                     "generate the file again with Doxygen");
    if (!file.isRedundant)
      file.maps = std::move(*maps);
    return Error::success();
  }

  const Snapshot &snapshot;
  std::vector<std::string> buffers;
  std::mutex mutex;
};

std::string graphKey(StringRef path, StringRef stem) {
  return joinPath(outputFolderOf(path), stem);
}

/// Reads the graphs, and then only the pages of files that have no graph with arrows. An image map
/// that a page embeds is dropped if the same graph has a file of its own.
void readBestFormats(std::vector<MapFile> &files, MapFileReader &reader) {
  auto select = [&](auto isWanted) {
    std::vector<MapFile *> batch;
    for (MapFile &file : files)
      if (isWanted(file))
        batch.push_back(&file);
    return batch;
  };
  markRedundant(files);
  reader.read(select([](const MapFile &file) { return file.role != Role::Page; }));
  // Where the best file of a graph has turned out to be a mere picture, the next best counts.
  std::vector<MapFile *> skipped = select([](const MapFile &file) { return file.isRedundant; });
  markRedundant(files);
  std::erase_if(skipped, [](const MapFile *file) {
    return file->isRedundant || file->role == Role::Unrelated;
  });
  reader.read(skipped);

  llvm::StringMap<bool> hasArrows;
  for (const MapFile &file : files)
    for (const IncludeMap &map : file.maps)
      if (graphFormatOf(file.path))
        hasArrows[graphKey(map.path, map.stem)] = map.hasArrows();
  // One page of a file with includes is read all the same. It shows that pages list includes at
  // all, so that the empty lists of the other pages count.
  bool hasSample = false;
  reader.read(select([&](const MapFile &page) {
    return page.role == Role::Page &&
           (!hasArrows.lookup(graphKey(page.path, (stemOf(page.path) + "__incl").str())) ||
            !std::exchange(hasSample, true));
  }));

  for (MapFile &file : files)
    if (!graphFormatOf(file.path))
      std::erase_if(file.maps, [&](const IncludeMap &map) {
        return !map.hasArrows() && hasArrows.contains(graphKey(map.path, map.stem));
      });
}

/// Before Doxygen 1.8.17, the map of a file that includes only system headers has no areas, and in
/// 1.5 its file is blank. From a later version, such a map is damaged. The other files tell which.
void checkEmptyMaps(ArrayRef<MapFile> files, ErrorList &errors) {
  bool hasBareMap = false, hasOldMap = false, hasOtherGraph = false, hasList = false;
  for (const MapFile &file : files) {
    hasBareMap = hasBareMap || (file.isBare && !file.isBlank);
    for (const IncludeMap &map : file.maps) {
      hasOldMap = hasOldMap || (map.omitsUnlinked && map.nodes.size() > 1);
      hasOtherGraph = hasOtherGraph || (!map.omitsUnlinked && !map.isList());
      hasList = hasList || map.isList();
    }
  }
  const bool areDocsOld = hasOldMap || (hasList && !hasOtherGraph);
  constexpr StringRef Help =
      "generate the file again; if a Doxygen before 1.8.17 made it, name its "
      "whole folder in 'maps'";
  for (const MapFile &file : files) {
    if (file.isBare && file.isBlank && !hasBareMap)
      errors.add({file.path}, "the map is empty", Help);
    for (const IncludeMap &map : file.maps)
      if (!file.isBlank && !areDocsOld && map.omitsUnlinked && map.nodes.size() == 1)
        errors.add({file.path, map.nodes.front().line}, "the map is empty", Help);
  }
}

/// Turning off SHOW_INCLUDE_FILES or ENABLE_PREPROCESSING empties the include list of every file.
/// Such lists are no evidence that the files had no includes.
void dropListsIfAllEmpty(std::vector<IncludeMap> &maps) {
  for (const MapForm form : {MapForm::PageList, MapForm::XmlList})
    if (llvm::all_of(maps,
                     [&](const IncludeMap &map) { return map.form != form || map.arrows.empty(); }))
      std::erase_if(maps, [&](const IncludeMap &map) { return map.form == form; });
}

} // namespace

Expected<MapFiles> readMapFiles(const Workspace &workspace, const LocatedText &pattern,
                                unsigned jobs) {
  MapFileFinder finder(workspace);
  if (Error error = finder.find(pattern.text, pattern.location))
    return error;
  MapFileReader reader(workspace.snapshot(), std::max(jobs, 1U));
  readBestFormats(finder.files, reader);
  checkEmptyMaps(finder.files, reader.errors);
  if (!reader.errors.empty())
    return reader.errors.take();

  MapFiles result{.pathsRead = std::move(finder.folders)};
  const bool isOneFile = result.pathsRead.empty() && !finder.files.empty();
  for (MapFile &file : finder.files) {
    std::ranges::move(file.maps, std::back_inserter(result.maps));
    result.pathsRead.push_back(std::move(file.path));
  }
  dropListsIfAllEmpty(result.maps);
  if (!result.maps.empty())
    return result;
  if (isOneFile)
    return errorAt(
        {result.pathsRead.front()}, "the file holds no include map",
        "name an include graph that Doxygen made: a .map, .svg, .dot, .xml or .html file");
  return errorAt(pattern.location, "there is no include map in " + inQuotes(pattern.text),
                 "run Doxygen with EXTRACT_ALL = YES, and HAVE_DOT or GENERATE_XML = YES");
}

} // namespace layerlint
