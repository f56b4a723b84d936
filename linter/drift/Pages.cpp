// Which file each link of a map stands for.
#include "drift/Catalog.h"
#include "drift/Prefer.h"

#include "drift/read/PageName.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <map>
#include <set>

namespace layerlint {
namespace {

struct Page {
  /// Its first mention.
  const IncludeMap *map = nullptr;
  const MapNode *node = nullptr;
  DocId file = NoId;
};

/// The ends of a path that Doxygen may have named its page after.
bool anyTail(StringRef path, llvm::function_ref<bool(StringRef)> holds) {
  for (; !path.empty(); path = path.split('/').second)
    if (holds(path))
      return true;
  return false;
}

class PageFinder {
public:
  explicit PageFinder(Catalog &catalog) : catalog(catalog), graph(catalog.request.graph) {}

  void run() {
    for (const PlacedMap &placed : catalog.maps)
      for (const MapNode &node : llvm::drop_begin(placed.map.nodes))
        if (!node.page.empty())
          pages.try_emplace(node.page, Page{&placed.map, &node});
    noteShortNames();
    for (PlacedMap &placed : catalog.maps)
      claimOwnPage(placed);

    // Longer names go first, so that `io/Config.hpp` is no longer a reading of `Config.hpp`.
    std::vector<StringRef> open;
    for (const auto &page : pages)
      if (page.second.file == NoId)
        open.push_back(page.first());
    std::ranges::sort(open, {},
                      [](StringRef name) { return std::pair(-int64_t(name.size()), name); });
    for (const StringRef name : open)
      claim(name, find(name, pages[name]));

    for (PlacedMap &placed : catalog.maps)
      for (const MapNode &node : llvm::drop_begin(placed.map.nodes))
        placed.files.push_back(node.page.empty() ? NoId : pages[node.page].file);
  }

private:
  void claim(StringRef name, DocId file) {
    if (Page &page = pages[name]; page.file == NoId)
      page.file = file;
    catalog.files[file].page = name;
  }

  void noteShortNames() {
    for (const auto &page : pages)
      if (const std::optional<unsigned> number = shortNameNumber(page.first()))
        shortPages.insert(*number);
    for (const PlacedMap &placed : catalog.maps)
      if (const std::optional<unsigned> number = shortNameNumber(placed.map.stem))
        shortGraphs[*number] = placed.subject();
  }

  /// Under SHORT_NAMES, a page and its two graphs have three numbers in a row.
  Direction directionOfShortName(unsigned number, DocId subject) const {
    auto isTwin = [&](unsigned other) {
      const auto found = shortGraphs.find(other);
      return found != shortGraphs.end() && found->second == subject;
    };
    if (shortPages.contains(number - 1) || isTwin(number + 1))
      return Direction::Includes;
    if (shortPages.contains(number - 2) || isTwin(number - 1))
      return Direction::Includers;
    return Direction::Unknown;
  }

  void claimOwnPage(PlacedMap &placed) {
    const IncludeMap &map = placed.map;
    const StringRef path = catalog.files[placed.subject()].path;
    std::string name = map.nodes.front().page;
    if (const std::optional<unsigned> number = shortNameNumber(map.stem); number && name.empty()) {
      if (placed.direction == Direction::Unknown)
        placed.direction = directionOfShortName(*number, placed.subject());
      if (placed.direction != Direction::Unknown)
        name = shortName(*number - (placed.direction == Direction::Includes ? 1 : 2));
    } else if (isHashedName(map.stem)) {
      for (const auto &[suffix, direction] :
           {std::pair("_incl", Direction::Includes), std::pair("_dep_incl", Direction::Includers)})
        if (anyTail((path + suffix).str(),
                    [&](StringRef tail) { return hashesTo(tail, map.stem); }))
          placed.direction = direction;
    }
    if (shortNameNumber(name) || (!name.empty() && isPageOf(name, path)))
      claim(name, placed.subject());
  }

  static bool isPageOf(StringRef name, StringRef path) {
    if (isHashedName(name))
      return anyTail(path, [&](StringRef tail) { return hashesTo(tail, name); });
    const std::string tail = StringRef(decodePageName(name)).lower();
    // The subject of a file that is gone can be shorter than the name of its page.
    return endsWithPath(path.lower(), tail) || endsWithPath(tail, path.lower());
  }

  /// The end of the path that a node's label gives, if it has one.
  static StringRef labelTail(const MapNode &node) {
    const StringRef label = node.label;
    return label.contains("./") ? label.rsplit("./").second : label;
  }

  SmallVector<DocId> fitsOf(StringRef name, StringRef tail) const {
    SmallVector<DocId> fits;
    if (isHashedName(name)) {
      for (const DocId id : llvm::seq<DocId>(0, catalog.files.size()))
        if (StringRef(catalog.files[id].path).contains(tail.take_front(16)) &&
            isPageOf(name, catalog.files[id].path))
          fits.push_back(id);
    } else {
      for (const DocId id : catalog.withBaseName(tail))
        if (endsWithPath(StringRef(catalog.files[id].path).lower(), tail.lower()))
          fits.push_back(id);
    }
    llvm::erase_if(fits, [&](DocId id) { return !catalog.files[id].page.empty(); });
    return fits;
  }

  DocId find(StringRef name, const Page &page) {
    const StringRef label = labelTail(*page.node);
    const std::string tail = shortNameNumber(name) ? label.str() : decodePageName(name);
    SmallVector<DocId> fits = fitsOf(name, tail);
    const bool fitsOnDisk = !fits.empty();
    llvm::erase_if(fits, [&](DocId id) { return catalog.isRuledOut(id); });
    prefer(fits, [&](DocId id) { return endsWithPath(catalog.files[id].path, tail); });
    prefer(fits, [&](DocId id) { return endsWithPath(catalog.files[id].path, label); });
    prefer(fits, [&](DocId id) { return catalog.files[id].isSubject; });
    prefer(fits, [&](DocId id) { return isNamedBelowCommonFolder(id, tail); });
    if (fits.size() == 1)
      return fits.front();
    if (fits.empty() && !tail.empty())
      return addUnknown(tail, fitsOnDisk);

    Strings names;
    for (const DocId id : fits)
      names.push_back(catalog.files[id].name);
    catalog.leaveUndecided(*page.map, page.node->line,
                           "the page " + printable(name) +
                               (fits.empty() ? " has no map that says which file it is about"
                                             : " may be about " + listed(names, 3, "or")),
                           fits.empty() ? "set SHORT_NAMES = NO" : "give the rule a 'doxyfile'");
    return catalog.add({.name = tail.empty() ? name.str() : tail,
                        .path = tail,
                        .presence = Presence::Unsure,
                        .fits = {fits.begin(), fits.end()}});
  }

  /// Files of one base name are named by their paths below their common folder.
  bool isNamedBelowCommonFolder(DocId id, StringRef tail) const {
    const StringRef path = catalog.files[id].path;
    return catalog.settings && path.ends_with(tail) &&
           llvm::all_of(catalog.withBaseName(path), [&](DocId other) {
             return catalog.isRuledOut(other) ||
                    StringRef(catalog.files[other].path).starts_with(path.drop_back(tail.size()));
           });
  }

  /// A page that no file of the graph has. The graph leaves out a `.inc` that nothing includes.
  DocId addUnknown(const std::string &tail, bool mayExist) {
    if (folders.empty())
      noteWhereToLook();
    if (!mayExist && !isCFamilyFile(tail))
      for (const StringRef folder : folders)
        if (const std::string path = joinPath(folder, tail);
            catalog.request.workspace.snapshot().kindOf(path) == EntryKind::File)
          return catalog.add({catalog.nameOfPath(path), path, Presence::Unread});
    mayExist = mayExist || leafNames.contains(baseName(tail).lower());
    return catalog.add({tail, tail, mayExist ? Presence::Unread : Presence::Gone});
  }

  void noteWhereToLook() {
    for (const File &file : graph.files()) {
      if (file.kind == FileKind::Outside)
        leafNames.insert(baseName(StringRef(file.name).trim("<>")).lower());
      else
        folders.insert(folderOf(file.path));
    }
  }

  Catalog &catalog;
  const IncludeGraph &graph;
  llvm::StringMap<Page> pages;
  std::set<unsigned> shortPages;
  std::map<unsigned, DocId> shortGraphs;
  std::set<StringRef> folders;
  /// The base names of headers that are outside the project, or not found.
  llvm::StringSet<> leafNames;
};

} // namespace

void placePages(Catalog &catalog) { PageFinder(catalog).run(); }

} // namespace layerlint
