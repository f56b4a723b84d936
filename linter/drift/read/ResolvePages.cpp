// Finds the project file behind each page that the maps link to, such as `io_2Config_8hpp`.
#include "drift/read/DoxygenRunBuilder.h"

#include "drift/read/Prefer.h"
#include "drift/read/formats/PageName.h"
#include "support/FileTypes.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <map>
#include <set>

namespace layerlint {
namespace {

/// A page that the maps link to, with the first node that does so.
struct LinkedPage {
  const IncludeMap *map = nullptr;
  const MapNode *node = nullptr;
  DocFileId file = NoId;
};

/// Whether `holds` is true of `a/b/c.h`, `b/c.h` or `c.h`. Doxygen names a page after one of them.
bool anyTail(StringRef path, llvm::function_ref<bool(StringRef)> holds) {
  for (; !path.empty(); path = path.split('/').second)
    if (holds(path))
      return true;
  return false;
}

bool isPageOf(StringRef page, StringRef path) {
  if (isHashedName(page))
    return anyTail(path, [&](StringRef tail) { return hashesTo(tail, page); });
  const std::string tail = StringRef(decodePageName(page)).lower();
  // What is known of a deleted file's path can be shorter than the name of its page.
  return endsWithPath(path.lower(), tail) || endsWithPath(tail, path.lower());
}

/// Matches the pages that the maps of one run link to with files, and fills `ResolvedMap::files`.
class PageResolver {
public:
  explicit PageResolver(DoxygenRunBuilder &builder)
      : builder(builder), files(builder.run.files), maps(builder.run.maps) {}

  void run() {
    for (const ResolvedMap &map : maps)
      for (const MapNode &node : llvm::drop_begin(map.nodes))
        if (!node.page.empty())
          pages.try_emplace(node.page, LinkedPage{&map, &node});
    collectShortNames();
    for (ResolvedMap &map : maps)
      assignSubjectPage(map);

    // Longer names go first. Once `io_2Config_8hpp` has taken `io/Config.hpp`, that file is no
    // longer a candidate for `Config_8hpp`.
    std::vector<StringRef> unresolved;
    for (const auto &page : pages)
      if (page.second.file == NoId)
        unresolved.push_back(page.first());
    std::ranges::sort(unresolved, {},
                      [](StringRef name) { return std::pair(-int64_t(name.size()), name); });
    for (const StringRef name : unresolved)
      assign(name, resolve(name, pages[name]));

    for (ResolvedMap &map : maps)
      for (const MapNode &node : llvm::drop_begin(map.nodes))
        map.files.push_back(node.page.empty() ? NoId : pages[node.page].file);
  }

private:
  void assign(StringRef name, DocFileId file) {
    if (LinkedPage &page = pages[name]; page.file == NoId)
      page.file = file;
    files[file].page = name;
  }

  void collectShortNames() {
    for (const auto &page : pages)
      if (const std::optional<unsigned> number = shortNameNumber(page.first()))
        shortPages.insert(*number);
    for (const ResolvedMap &map : maps)
      if (const std::optional<unsigned> number = shortNameNumber(map.stem))
        subjectOfShortGraph[*number] = map.subjectFile();
  }

  /// Under SHORT_NAMES, a file's page, its include graph and its includer graph have three numbers
  /// in a row. So the neighbouring numbers tell which of the two graphs `number` is.
  Direction directionOfShortName(unsigned number, DocFileId subject) const {
    auto hasSameSubject = [&](unsigned other) {
      const auto found = subjectOfShortGraph.find(other);
      return found != subjectOfShortGraph.end() && found->second == subject;
    };
    if (shortPages.contains(number - 1) || hasSameSubject(number + 1))
      return Direction::Includes;
    if (shortPages.contains(number - 2) || hasSameSubject(number - 1))
      return Direction::Includers;
    return Direction::Unknown;
  }

  /// A map's file name gives the page of its subject. Short and hashed names also give the map's
  /// direction only now that the subject is known.
  void assignSubjectPage(ResolvedMap &map) {
    const StringRef path = files[map.subjectFile()].path;
    std::string name = map.nodes.front().page;
    if (const std::optional<unsigned> number = shortNameNumber(map.stem); number && name.empty()) {
      if (map.direction == Direction::Unknown)
        map.direction = directionOfShortName(*number, map.subjectFile());
      if (map.direction != Direction::Unknown)
        name = shortName(*number - (map.direction == Direction::Includes ? 1 : 2));
    } else if (isHashedName(map.stem)) {
      for (const auto &[suffix, direction] :
           {std::pair("_incl", Direction::Includes), std::pair("_dep_incl", Direction::Includers)})
        if (isPageOf(map.stem, (path + suffix).str()))
          map.direction = direction;
    }
    if (shortNameNumber(name) || (!name.empty() && isPageOf(name, path)))
      assign(name, map.subjectFile());
  }

  /// The files that have no page yet and whose paths fit the page's name, which decodes to `tail`.
  SmallVector<DocFileId> candidatesFor(StringRef name, StringRef tail) const {
    SmallVector<DocFileId> candidates;
    if (isHashedName(name)) {
      for (const auto &[id, file] : llvm::enumerate(files))
        if (StringRef(file.path).contains(tail.take_front(16)) && isPageOf(name, file.path))
          candidates.push_back(DocFileId(id));
    } else {
      for (const DocFileId id : builder.withBaseName(tail))
        if (endsWithPath(StringRef(files[id].path).lower(), tail.lower()))
          candidates.push_back(id);
    }
    llvm::erase_if(candidates, [&](DocFileId id) { return !files[id].page.empty(); });
    return candidates;
  }

  DocFileId resolve(StringRef name, const LinkedPage &page) {
    const StringRef label = withoutDotFolders(page.node->label);
    const std::string tail = shortNameNumber(name) ? label.str() : decodePageName(name);
    SmallVector<DocFileId> candidates = candidatesFor(name, tail);
    const bool fitsSomeFile = !candidates.empty();
    llvm::erase_if(candidates, [&](DocFileId id) { return builder.isRuledOut(id); });
    prefer(candidates, [&](DocFileId id) { return endsWithPath(files[id].path, tail); });
    prefer(candidates, [&](DocFileId id) { return endsWithPath(files[id].path, label); });
    prefer(candidates, [&](DocFileId id) { return files[id].isSubject; });
    prefer(candidates, [&](DocFileId id) { return isNamedBelowCommonFolder(id, tail); });
    if (candidates.size() == 1)
      return candidates.front();
    if (candidates.empty() && !tail.empty())
      return addFileNotInGraph(tail, fitsSomeFile);

    Strings names;
    for (const DocFileId id : candidates)
      names.push_back(files[id].name);
    builder.addUndecided(*page.map, page.node->line,
                         "the page " + printable(name) +
                             (names.empty() ? " has no map that says which file it is about"
                                            : " may be about " + listed(names, 3, "or")),
                         names.empty() ? "set SHORT_NAMES = NO" : "give the rule a 'doxyfile'");
    return builder.add({.name = tail.empty() ? name.str() : tail,
                        .path = tail,
                        .state = FileState::Ambiguous,
                        .candidates = {candidates.begin(), candidates.end()}});
  }

  /// Doxygen names the pages of files that share a base name after their paths below the folder
  /// that holds them all. This tells whether that would give the file a page named after `tail`.
  bool isNamedBelowCommonFolder(DocFileId id, StringRef tail) const {
    const StringRef path = files[id].path;
    return builder.settings && path.ends_with(tail) &&
           llvm::all_of(builder.withBaseName(path), [&](DocFileId other) {
             return builder.isRuledOut(other) ||
                    StringRef(files[other].path).starts_with(path.drop_back(tail.size()));
           });
  }

  /// Adds the file of a page that fits no file of the graph. It may still be on the disk, since the
  /// graph has a file such as `table.inc` only if something includes it.
  DocFileId addFileNotInGraph(const std::string &tail, bool mayExist) {
    if (!mayExist && !isCFamilyFile(tail))
      for (const StringRef folder : graphFolders())
        if (const std::string path = joinPath(folder, tail);
            builder.workspace.snapshot().kindOf(path) == EntryKind::File)
          return builder.add({builder.nameOfPath(path), path, FileState::Unscanned});
    return builder.add({tail, tail, mayExist ? FileState::Unscanned : FileState::Deleted});
  }

  /// The folders that hold a file of the graph.
  const std::set<StringRef> &graphFolders() {
    if (folders.empty())
      for (const File &file : builder.graph.files())
        if (file.kind != FileKind::Outside)
          folders.insert(folderOf(file.path));
    return folders;
  }

  DoxygenRunBuilder &builder;
  std::vector<DocFile> &files;
  std::vector<ResolvedMap> &maps;
  llvm::StringMap<LinkedPage> pages;
  /// The numbers of the linked pages that have short names, such as 5 for `a00005`.
  std::set<unsigned> shortPages;
  std::map<unsigned, DocFileId> subjectOfShortGraph;
  std::set<StringRef> folders;
};

} // namespace

void resolvePages(DoxygenRunBuilder &builder) { PageResolver(builder).run(); }

} // namespace layerlint
