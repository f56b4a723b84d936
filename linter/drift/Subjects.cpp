// Which file each map is about. Doxygen writes a path from its working folder, or from one of
// STRIP_FROM_PATH, or the absolute path on the machine that ran it, or only the base name. One
// path alone can fit several files, so the maps vote on how their paths are shifted.
#include "drift/Catalog.h"
#include "drift/Prefer.h"

#include "drift/read/PageName.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <llvm/ADT/StringExtras.h>

#include <map>

namespace layerlint {
namespace {

/// A path in the docs that starts with `inDocs` is one in the project that starts with `inProject`.
struct Shift {
  std::string inDocs;
  std::string inProject;

  auto operator<=>(const Shift &) const = default;
};

struct Fit {
  DocId file;
  Shift shift;
};

struct Subject {
  std::string path;
  /// The end of the path, from the name of its page.
  std::string tail;
  std::vector<Fit> fits;
  DocId file = NoId;
  bool isSettled = false;
};

bool isAbsoluteAnywhere(StringRef path) {
  return path.starts_with("/") || path.substr(1).starts_with(":/");
}

class SubjectFinder {
public:
  explicit SubjectFinder(Catalog &catalog)
      : catalog(catalog), workspace(catalog.request.workspace) {}

  void run(ArrayRef<const IncludeMap *> maps) {
    std::vector<Subject *> subjectOfMap;
    subjectOfMap.reserve(maps.size());
    for (const IncludeMap *map : maps)
      subjectOfMap.push_back(&note(*map));
    chooseRootPrefix();
    countVotes();
    for (const auto &[map, subject] : llvm::zip(maps, subjectOfMap)) {
      if (!std::exchange(subject->isSettled, true))
        subject->file = settle(*subject, *map);
      if (subject->file == NoId)
        continue;
      catalog.files[subject->file].isSubject = true;
      catalog.maps.push_back({*map, map->direction, {subject->file}});
    }
  }

private:
  Subject &note(const IncludeMap &map) {
    const StringRef page = map.nodes.front().page;
    std::string tail = isHashedName(page) || shortNameNumber(page) ? "" : decodePageName(page);
    // A map that was saved under another's name is still about the file in its id.
    if (!StringRef(tail).contains('/') || !baseName(tail).equals_insensitive(baseName(map.subject)))
      tail.clear();
    const auto [entry, isNew] = subjects.try_emplace({map.subject, tail});
    Subject &subject = entry->second;
    if (isNew) {
      subject = {map.subject, tail, fitsOf(map.subject, tail)};
      if (subject.fits.empty() && !map.otherSubject.empty())
        subject.fits = fitsOf(map.otherSubject, tail);
      hasFolders = hasFolders || StringRef(map.subject).contains('/');
    }
    return subject;
  }

  std::vector<Fit> fitsOf(StringRef path, StringRef tail) const {
    std::vector<Fit> fits;
    for (const DocId id : catalog.withBaseName(path)) {
      const StringRef absolute = catalog.files[id].path;
      const std::string relative = catalog.nameOfPath(absolute);
      if (!tail.empty() && !endsWithPath(absolute.lower(), tail.lower()))
        continue;
      if (endsWithPath(relative, path))
        fits.push_back({id, {"", relative.substr(0, relative.size() - path.size())}});
      else if (endsWithPath(path, relative))
        fits.push_back({id, {path.drop_back(relative.size()).str(), ""}});
    }
    return fits;
  }

  /// Only one folder in the docs can be the root. A tie goes to the shortest.
  void chooseRootPrefix() {
    std::map<std::string, size_t> counts;
    for (const auto &[key, subject] : subjects)
      for (const Fit &fit : subject.fits)
        if (fit.shift.inProject.empty())
          ++counts[fit.shift.inDocs];
    const auto best = std::ranges::max_element(counts, {}, [](const auto &entry) {
      return std::pair(entry.second, -int64_t(entry.first.size()));
    });
    if (best == counts.end())
      return;
    for (auto &[key, subject] : subjects)
      std::erase_if(subject.fits, [&](const Fit &fit) {
        return fit.shift.inProject.empty() && fit.shift.inDocs != best->first;
      });
  }

  void countVotes() {
    for (auto &[key, subject] : subjects) {
      std::erase_if(subject.fits, [&](const Fit &fit) {
        return !fit.shift.inProject.empty() && catalog.isRuledOut(fit.file);
      });
      if (subject.fits.size() == 1)
        ++votes[subject.fits.front().shift];
    }
    for (auto &[key, subject] : subjects) {
      if (subject.fits.size() == 1 && isCoincidence(subject, subject.fits.front()))
        votes.erase(subject.fits.front().shift);
      std::erase_if(subject.fits, [&](const Fit &fit) { return isCoincidence(subject, fit); });
    }
    for (const auto &[shift, count] : votes)
      shifts.push_back(shift);
    std::ranges::stable_sort(shifts, std::greater(),
                             [&](const Shift &shift) { return votes[shift]; });
  }

  size_t votesFor(const Shift &shift) const {
    const auto found = votes.find(shift);
    return found == votes.end() ? 0 : found->second;
  }

  bool isFolder(StringRef path) const {
    return workspace.snapshot().kindOf(path) == EntryKind::Folder;
  }

  /// When the other paths start at the root, `src/a.h` is gone; it has not become `lib/src/a.h`.
  bool isCoincidence(const Subject &subject, const Fit &fit) const {
    if (fit.shift.inProject.empty() || !hasFolders || votesFor(fit.shift) > 1 || votesFor({}) < 2)
      return false;
    if (catalog.settings)
      return !catalog.settings->stripsPaths;
    const StringRef folder = folderOf(subject.path);
    return !folder.empty() && isFolder(joinPath(workspace.root(), folder));
  }

  DocId settle(Subject &subject, const IncludeMap &map) {
    std::vector<Fit> &fits = subject.fits;
    if (fits.empty())
      return addAbsent(subject);
    prefer(fits, [&](const Fit &fit) { return votesFor(fit.shift) > 0; });
    prefer(fits, [&](const Fit &fit) { return fit.shift.inProject.empty(); });
    if (fits.size() == 1)
      return fits.front().file;

    Strings names;
    for (const Fit &fit : fits)
      names.push_back(catalog.files[fit.file].name);
    catalog.leaveUndecided(map, map.nodes.front().line,
                           "the map may be about " + listed(names, 3, "or"),
                           "set FULL_PATH_NAMES = YES, or give the rule a 'doxyfile'");
    return NoId;
  }

  /// Where the path would lie in the project, likeliest first.
  Strings placesOf(StringRef path) const {
    Strings places;
    for (const Shift &shift : shifts)
      if (path.starts_with(shift.inDocs) && !isAbsoluteAnywhere(path.substr(shift.inDocs.size())))
        places.push_back(tidyPath(
            joinPath(workspace.root(), shift.inProject + path.substr(shift.inDocs.size()).str())));
    const bool startsAtRoot = llvm::all_of(shifts, [](const Shift &shift) {
      return shift.inDocs.empty() || isAbsoluteAnywhere(shift.inDocs);
    });
    if (isAbsoluteAnywhere(path) ? workspace.nameOf(path).has_value() : startsAtRoot)
      places.push_back(tidyPath(joinPath(workspace.root(), path)));
    std::ranges::stable_partition(places,
                                  [&](StringRef place) { return isFolder(folderOf(place)); });
    return places;
  }

  /// A subject that is not in the graph is gone, unless it lies where the scan does not look.
  DocId addAbsent(const Subject &subject) {
    const Strings places = placesOf(subject.path);
    DocFile file{.name = subject.path, .path = subject.path, .presence = Presence::Unread};
    const auto existing = llvm::find_if(places, [&](StringRef place) {
      return workspace.snapshot().kindOf(place) == EntryKind::File && !isInGraph(place);
    });
    if (existing != places.end()) {
      file.path = *existing;
      file.name = catalog.nameOfPath(file.path);
      // Doxygen takes a symlink for a file of its own.
      if (const std::string real = realPath(file.path); isInGraph(real))
        file.fits = {catalog.atPath(real)};
    } else if (!places.empty() && !hasFolders && shifts.size() > 1) {
      file.name = file.path = subject.tail.empty() ? subject.path : subject.tail;
      file.presence = Presence::Gone;
    } else if (!places.empty()) {
      file.path = places.front();
      file.name = catalog.nameOfPath(file.path);
      file.presence = isYetToBeBuilt(file.path) ? Presence::Unread : Presence::Gone;
    }
    const DocId known = catalog.atPath(file.path);
    return known != NoId && !isInGraph(file.path) ? known : catalog.add(std::move(file));
  }

  bool isInGraph(StringRef path) const {
    return catalog.atPath(path) < catalog.request.graph.files().size();
  }

  bool isYetToBeBuilt(StringRef path) const {
    const std::string top = StringRef(catalog.nameOfPath(path)).split('/').first.lower();
    const bool soundsLikeBuild = llvm::getToken(top, "-_.").first == "build";
    return !workspace.buildFolderOf(folderOf(path)).empty() ||
           (soundsLikeBuild && !isFolder(folderOf(path)));
  }

  Catalog &catalog;
  const Workspace &workspace;
  std::map<std::pair<std::string, std::string>, Subject> subjects;
  /// False under FULL_PATH_NAMES = NO.
  bool hasFolders = false;
  /// Cast by the paths that fit one file only.
  std::map<Shift, size_t> votes;
  /// Most votes first.
  std::vector<Shift> shifts;
};

} // namespace

void placeSubjects(Catalog &catalog, ArrayRef<const IncludeMap *> maps) {
  SubjectFinder(catalog).run(maps);
}

} // namespace layerlint
