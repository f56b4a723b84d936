#include "drift/Links.h"

#include "drift/read/PageName.h"
#include "support/Paths.h"

#include <algorithm>

namespace layerlint {

/// Follows Doxygen's lookup: beside the includer, then INCLUDE_PATH, then by the end of the path.
class Links::Builder {
public:
  Builder(Links &links, const Catalog &catalog)
      : links(links), catalog(catalog), graph(catalog.request.graph), settings(catalog.settings),
        isPreprocessed(catalog.files.size()) {}

  void run() {
    for (const PlacedMap &placed : catalog.maps)
      if (placed.direction == Direction::Includes && placed.files.size() > 1)
        isPreprocessed.set(placed.subject());
    for (const DocId id : llvm::seq<DocId>(0, catalog.files.size())) {
      if (catalog.files[id].presence != Presence::Scanned)
        links.open.set(id);
      else if (catalog.files[id].standing != Standing::Outside)
        addLinesOf(id);
    }
    for (const DocId id : llvm::seq<DocId>(0, catalog.files.size()))
      if (!catalog.files[id].fits.empty())
        addUnsure(id);
  }

private:
  void addLinesOf(FileId id) {
    if (catalog.isParsed(id))
      isPreprocessed.set(id);
    // Doxygen can give a macro another value than the compiler does.
    const bool mayExpand = !settings || settings->expandsMacros;
    links.open[id] = mayExpand && graph.file(id).hasUnknownInclude;

    llvm::StringSet<> unlinked;
    for (const EdgeId line : graph.edgesFrom(id)) {
      const Edge &edge = graph.edge(line);
      const bool isCertain = !edge.isConditional() && !edge.computed;
      if (edge.computed && mayExpand)
        links.open.set(id);
      const Lookup found = lookUp(edge);
      if (found.candidates.empty() && isCertain)
        unlinked.insert(edge.spelling);
      for (const DocId candidate : found.candidates)
        links.add(id, candidate, Strength::May, line);
      if (catalog.files[edge.to].standing == Standing::Outside)
        continue;
      const bool isSure = isCertain && found.isSure && found.candidates.size() == 1 &&
                          found.candidates.front() == edge.to && edge.to != id;
      links.add(id, edge.to, isSure ? strengthOf(edge) : Strength::May, line);
    }
    links.unlinked[id] = unlinked.size();
  }

  Strength strengthOf(const Edge &edge) const {
    const Standing includer = catalog.files[edge.from].standing;
    if (!isPreprocessed[edge.from] || includer < Standing::InXml)
      return Strength::May;
    switch (std::min(includer, catalog.files[edge.to].standing)) {
    case Standing::Linked:
      return Strength::Must;
    case Standing::InXml:
      return Strength::InXml;
    case Standing::Sibling:
      return Strength::Guess;
    default:
      return Strength::May;
    }
  }

  struct Lookup {
    SmallVector<DocId, 2> candidates;
    /// No file that Doxygen may have read gets in the way.
    bool isSure = true;
  };

  Lookup lookUp(const Edge &edge) const {
    std::string spelling = edge.spelling;
    std::ranges::replace(spelling, '\\', '/');
    const ArrayRef<DocId> namesakes = catalog.withBaseName(spelling);
    if (namesakes.empty())
      return {};
    const StringRef target = catalog.files[edge.to].path;
    const std::string beside =
        tidyPath(joinPath(folderOf(catalog.files[edge.from].path), spelling));
    const std::string wanted = beside == target || exists(beside) ? beside : tidyPath(spelling);
    const std::string searched = wanted == beside ? beside : searchIncludePath(spelling);

    Lookup found{.isSure = target.ends_with(wanted) && (searched.empty() || searched == target) &&
                           !isLostToStripping(namesakes)};
    for (const DocId id : namesakes) {
      const DocFile &file = catalog.files[id];
      if (!isLoose(file) && file.path != searched &&
          !StringRef(file.path).ends_with_insensitive(wanted))
        continue;
      if (file.standing != Standing::Outside)
        found.candidates.push_back(id);
      else if (mayRival(id, edge.to))
        found.isSure = false;
    }
    return found;
  }

  /// Only the maps know the file, and not in which folder it lies.
  bool isLoose(const DocFile &file) const {
    return file.presence != Presence::Scanned &&
           !pathBelow(catalog.request.workspace.root(), file.path);
  }

  bool exists(StringRef path) const {
    return catalog.request.workspace.snapshot().kindOf(path) == EntryKind::File;
  }

  /// Empty if it finds nothing.
  std::string searchIncludePath(StringRef spelling) const {
    if (settings)
      for (const std::string &folder : settings->includePath)
        if (std::string path = tidyPath(joinPath(folder, spelling)); exists(path))
          return path;
    return "";
  }

  /// Whether Doxygen may have read `other` although no map names it, and so have found the name of
  /// `target` ambiguous. The page of a file with a namesake carries the path below their common
  /// folder.
  bool mayRival(DocId other, DocId target) const {
    if (catalog.isRuledOut(other))
      return false;
    const DocFile &file = catalog.files[target];
    if (file.page.empty() || shortNameNumber(file.page) || isHashedName(file.page))
      return true;
    const StringRef common = StringRef(file.path).drop_back(
        std::min(file.path.size(), decodePageName(file.page).size()));
    return StringRef(catalog.files[other].path).starts_with(common);
  }

  /// Among namesakes, Doxygen compares paths less STRIP_FROM_INC_PATH, which can fit none or all.
  bool isLostToStripping(ArrayRef<DocId> namesakes) const {
    return settings && !settings->strippedFromIncludes.empty() &&
           llvm::count_if(namesakes, [&](DocId id) {
             return catalog.files[id].standing != Standing::Outside;
           }) > 1;
  }

  /// An unsure page may include whatever the files that it fits include.
  void addUnsure(DocId id) {
    const ArrayRef<DocId> fits = catalog.files[id].fits;
    links.open[id] = llvm::any_of(fits, [&](DocId fit) { return links.isOpen(fit); });
    for (const DocId fit : fits)
      for (const Link *link : links.from(fit, Direction::Includes))
        links.add(id, link->included, Strength::May, link->edge);
  }

  Links &links;
  const Catalog &catalog;
  const IncludeGraph &graph;
  const DoxygenSettings *settings;
  llvm::BitVector isPreprocessed;
};

Links::Links(const Catalog &catalog) : open(catalog.files.size()), unlinked(catalog.files.size()) {
  for (auto &lists : adjacent)
    lists.resize(catalog.files.size());
  Builder(*this, catalog).run();
}

void Links::add(DocId includer, DocId included, Strength strength, EdgeId edge) {
  Link *&link = byEnds[{includer, included}];
  if (!link) {
    link = &links.emplace_back(Link{includer, included, strength, edge});
    adjacent[size_t(Direction::Includes)][includer].push_back(link);
    adjacent[size_t(Direction::Includers)][included].push_back(link);
  } else if (strength > link->strength) {
    link->strength = strength;
    link->edge = edge;
  }
}

} // namespace layerlint
