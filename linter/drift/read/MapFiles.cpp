#include "drift/read/MapFiles.h"

#include "drift/read/MapText.h"
#include "drift/read/PageName.h"
#include "support/Encoding.h"
#include "support/Glob.h"
#include "support/Limits.h"
#include "support/Parallel.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <array>

namespace layerlint {
namespace {

/// What a name says of a file in a folder. Only its content can say that it holds a map.
enum class Role : uint8_t { Unrelated, Unknown, Graph, Page, Compound };

struct SavedForm {
  StringRef suffix;
  StringRef closing;
};

/// The forms of one graph, best first.
constexpr std::array<SavedForm, 4> SavedForms{
    {{".dot", "}"}, {"_org.svg", "</svg>"}, {".svg", "</svg>"}, {".map", "</map>"}}};

const SavedForm *savedFormOf(StringRef path) {
  const auto format = llvm::find_if(
      SavedForms, [&](const SavedForm &format) { return path.ends_with(format.suffix); });
  return format == SavedForms.end() ? nullptr : &*format;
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
    return Role::Graph;
  const bool isOtherKind = endsWithAny(stem, {"__graph", "_cgraph", "_icgraph"}) ||
                           (!isHashedName(stem) && startsWithAny(stem, {"dir_", "group__"}));
  return isOtherKind ? Role::Unrelated : Role::Unknown;
}

Role roleOfPage(StringRef stem, Role ofSourceFile) {
  if (isCFamilyFile(decodePageName(stem)))
    return ofSourceFile;
  const bool isOtherKind = endsWithAny(stem, {"_source", "-members", "-example"}) ||
                           (!stem.contains("_8") &&
                            startsWithAny(stem, {"class", "struct", "union", "namespace", "dir_"}));
  return isOtherKind ? Role::Unrelated : Role::Unknown;
}

Role roleOf(StringRef path) {
  if (savedFormOf(path))
    return roleOfGraph(stemOf(path));
  if (endsWithAny(path, {".html", ".xhtml", ".xml"}))
    return roleOfPage(stemOf(path), path.ends_with(".xml") ? Role::Compound : Role::Page);
  const bool isOtherKind = isCFamilyFile(path) ||
                           endsWithAny(path, {".png", ".gif", ".jpg", ".pdf", ".eps", ".md5", ".js",
                                              ".css", ".tex", ".rtf", ".xsd", ".ttf", ".woff"});
  return isOtherKind ? Role::Unrelated : Role::Unknown;
}

struct Candidate {
  std::string path;
  Role role = Role::Unknown;
  /// Named by the config, by itself or by a glob, and not found in a folder.
  bool standsAlone = false;
  /// A better form of the same graph is read instead.
  bool isSpare = false;
  std::vector<IncludeMap> maps;
};

class Collector {
public:
  explicit Collector(const Workspace &workspace) : workspace(workspace) {}

  Error collect(StringRef pattern, const Location &namedAt) {
    const std::string path = workspace.resolve(pattern);
    const EntryKind kind = workspace.snapshot().kindOf(path);
    if (kind == EntryKind::File) {
      candidates.push_back({.path = path, .standsAlone = true});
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

  std::vector<Candidate> candidates;
  Strings folders;

private:
  /// Takes the files below `top`: all of them, or those that match or lie in a folder that does.
  Error walk(const std::string &top, const Glob *glob) {
    llvm::StringSet<> seen;
    std::vector<std::pair<std::string, bool>> pending{{top, glob == nullptr}};
    while (!pending.empty()) {
      const auto [folder, takesAll] = std::move(pending.back());
      pending.pop_back();
      if (!seen.insert(realPath(folder)).second)
        continue;
      Expected<std::vector<FolderEntry>> entries = workspace.snapshot().list(folder);
      if (!entries)
        return entries.takeError();
      folders.push_back(realPath(folder));
      for (const FolderEntry &entry : *entries) {
        std::string path = joinPath(folder, entry.name);
        const bool isLink = entry.kind == EntryKind::Link;
        const EntryKind kind = isLink ? workspace.snapshot().kindOf(path) : entry.kind;
        const bool isTaken = takesAll || glob->matches(*pathBelow(top, path));
        // A link to a folder above would bring in everything around the docs.
        if (entry.name.starts_with('.') || (isLink && pathBelow(realPath(path), top)))
          continue;
        if (kind == EntryKind::Folder)
          pending.emplace_back(std::move(path), isTaken);
        else if (kind == EntryKind::File && isTaken && roleOf(path) != Role::Unrelated)
          candidates.push_back({.path = path, .role = roleOf(path), .standsAlone = !takesAll});
      }
    }
    std::ranges::sort(candidates, {}, &Candidate::path);
    return Error::success();
  }

  const Workspace &workspace;
};

/// For a graph. Short and hashed names do not tell its kind.
bool isNamedByDoxygen(const Candidate &candidate) {
  StringRef stem = stemOf(candidate.path);
  stem.consume_back("_org");
  return candidate.role == Role::Graph || shortNameNumber(stem) || isHashedName(stem);
}

void markSpares(std::vector<Candidate> &candidates) {
  llvm::StringMap<Candidate *> best;
  for (Candidate &candidate : candidates) {
    const SavedForm *format = savedFormOf(candidate.path);
    if (!format || !isNamedByDoxygen(candidate))
      continue;
    Candidate *&rival = best[StringRef(candidate.path).drop_back(format->suffix.size())];
    const bool isBetter = !rival || format < savedFormOf(rival->path);
    if (rival)
      (isBetter ? *rival : candidate).isSpare = true;
    if (isBetter)
      rival = &candidate;
  }
}

class Reader {
public:
  Reader(const Snapshot &snapshot, unsigned jobs) : snapshot(snapshot), buffers(jobs) {}

  void read(ArrayRef<Candidate *> batch) {
    parallelFor(buffers.size(), batch.size(), [&](unsigned worker, size_t index) {
      if (Error error = readOne(*batch[index], buffers[worker])) {
        const std::scoped_lock lock(mutex);
        errors.add(std::move(error));
      }
    });
  }

  ErrorList errors;

private:
  /// Whether the file is worth reading whole. A spare is read only to say what is wrong with it.
  Expected<bool> needsReading(const Candidate &candidate, std::string &bytes) const {
    constexpr size_t Glimpse = 4096;
    const std::string path = snapshot.entryAt(candidate.path).kind == EntryKind::Link
                                 ? realPath(candidate.path)
                                 : candidate.path;
    const uint64_t size = snapshot.entryAt(path).status.size;
    const bool isTooLarge = size > limits::MapBytes;
    if (isTooLarge ? candidate.role != Role::Unknown || candidate.standsAlone : !candidate.isSpare)
      return true;
    const uint64_t offset = isTooLarge ? 0 : size - std::min<uint64_t>(size, Glimpse);
    if (Error error = snapshot.readPart(path, offset, Glimpse, bytes))
      return error;
    if (isTooLarge)
      return startsLikeMap(decodeText(bytes));
    return !StringRef(bytes).rtrim().ends_with(savedFormOf(candidate.path)->closing);
  }

  /// For a file in which no map was found: whether its name says that there was one.
  static bool isStump(const Candidate &candidate, StringRef text) {
    const SavedForm *format = savedFormOf(candidate.path);
    if (!format) // A whole page can be a redirection, and whole XML can be DocBook.
      return candidate.role != Role::Unknown && text.find("</html>") == StringRef::npos &&
             !endsWithAny(text.rtrim(), {"</doxygen>", "</section>"});
    if (candidate.role == Role::Graph && !candidate.isSpare)
      return true;
    if (isNamedByDoxygen(candidate))
      return !text.contains(format->closing);
    return format->suffix == ".map" && StringRef("<map ").starts_with(text.trim());
  }

  Error readOne(Candidate &candidate, std::string &bytes) const {
    Expected<bool> isNeeded = needsReading(candidate, bytes);
    if (!isNeeded || !*isNeeded)
      return isNeeded.takeError();
    if (Error error = snapshot.readInto(candidate.path, limits::MapBytes, bytes))
      return error;
    bytes = decodeText(std::move(bytes));
    Expected<std::vector<IncludeMap>> maps =
        readMaps({candidate.path, bytes, candidate.standsAlone});
    if (!maps)
      return maps.takeError();
    if (maps->empty() && isStump(candidate, bytes))
      return errorAt({candidate.path},
                     StringRef(bytes).trim().empty() ? "the map is empty"
                                                     : "the map is cut off or damaged",
                     "generate the file again with Doxygen");
    if (!candidate.isSpare)
      candidate.maps = std::move(*maps);
    return Error::success();
  }

  const Snapshot &snapshot;
  std::vector<std::string> buffers;
  std::mutex mutex;
};

std::string graphKey(StringRef path, StringRef stem) {
  return joinPath(outputFolderOf(path), stem);
}

/// Reads the graphs, then the pages that can add to them, less the copies that they embed.
void readBestForms(std::vector<Candidate> &candidates, Reader &reader) {
  auto select = [&](auto isWanted) {
    std::vector<Candidate *> batch;
    for (Candidate &candidate : candidates)
      if (isWanted(candidate))
        batch.push_back(&candidate);
    return batch;
  };
  markSpares(candidates);
  reader.read(select([](const Candidate &candidate) { return candidate.role != Role::Page; }));

  llvm::StringMap<bool> hasArrows;
  for (const Candidate &candidate : candidates)
    for (const IncludeMap &map : candidate.maps)
      if (savedFormOf(candidate.path))
        hasArrows[graphKey(map.path, map.stem)] = map.hasArrows();
  reader.read(select([&](const Candidate &page) {
    return page.role == Role::Page &&
           !hasArrows.lookup(graphKey(page.path, (stemOf(page.path) + "__incl").str()));
  }));

  for (Candidate &candidate : candidates)
    if (!savedFormOf(candidate.path))
      std::erase_if(candidate.maps, [&](const IncludeMap &map) {
        return map.form == MapForm::Areas && hasArrows.contains(graphKey(map.path, map.stem));
      });
}

/// SHOW_INCLUDE_FILES and ENABLE_PREPROCESSING can empty every list, which then says nothing.
void dropMuteLists(std::vector<IncludeMap> &maps) {
  for (const MapForm form : {MapForm::PageList, MapForm::XmlList})
    if (llvm::all_of(maps,
                     [&](const IncludeMap &map) { return map.form != form || map.arrows.empty(); }))
      std::erase_if(maps, [&](const IncludeMap &map) { return map.form == form; });
}

} // namespace

Expected<MapFiles> readMapFiles(const Workspace &workspace, StringRef pattern,
                                const Location &namedAt, unsigned jobs) {
  Collector collector(workspace);
  if (Error error = collector.collect(pattern, namedAt))
    return error;
  Reader reader(workspace.snapshot(), std::max(jobs, 1U));
  readBestForms(collector.candidates, reader);
  if (!reader.errors.empty())
    return reader.errors.take();

  MapFiles files{.pathsRead = std::move(collector.folders)};
  const bool isOneFile = files.pathsRead.empty() && !collector.candidates.empty();
  for (Candidate &candidate : collector.candidates) {
    std::ranges::move(candidate.maps, std::back_inserter(files.maps));
    files.pathsRead.push_back(std::move(candidate.path));
  }
  dropMuteLists(files.maps);
  if (!files.maps.empty())
    return files;
  if (isOneFile)
    return errorAt(
        {files.pathsRead.front()}, "the file holds no include map",
        "name an include graph that Doxygen made: a .map, .svg, .dot, .xml or .html file");
  return errorAt(namedAt, "there is no include map in " + inQuotes(pattern),
                 "run Doxygen with EXTRACT_ALL = YES, and HAVE_DOT or GENERATE_XML = YES");
}

} // namespace layerlint
