#include "scan/guess/HeaderGuesser.h"

#include "support/Paths.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace layerlint {
namespace {

/// Whether operating systems keep headers in a folder of this name. A missing `<net/if_dl.h>` is
/// another platform's header, even in a project that has a folder `net`.
bool isSystemFolderName(StringRef name) {
  return llvm::is_contained<StringRef>({"android", "arpa",   "asm",     "bits",     "dev",
                                        "hal",     "kernel", "libkern", "linux",    "mach",
                                        "machine", "net",    "netinet", "netinet6", "objc",
                                        "os",      "rpc",    "support", "sys",      "vm"},
                                       name);
}

/// The folder in which `path` would be found by `spelling`, which `path` ends with.
StringRef folderBefore(StringRef path, StringRef spelling) {
  return folderOf(path.drop_back(spelling.size()));
}

/// The length of the deepest folder that holds both paths.
size_t sharedFolderLength(StringRef first, StringRef second) {
  return folderOf(first.take_front(std::ranges::mismatch(first, second).in1 - first.begin()))
      .size();
}

} // namespace

bool HeaderGuesser::isIncludeFolder(StringRef folder) {
  if (std::exchange(unitsSeen, state.units.size()) != state.units.size()) {
    llvm::DenseSet<const CompileOptions *> seenOptions;
    llvm::StringSet<> seenPaths;
    for (const ScannedUnit &scanned : state.units) {
      if (scanned.unit.kind == UnitKind::ResolvedOnly ||
          !seenOptions.insert(scanned.unit.compileOptions).second)
        continue;
      for (const IncludeFolder &added : scanned.unit.compileOptions->includeFolders)
        if (isAbsolute(added.path) && seenPaths.insert(added.path).second)
          includeFolders.insert(state.tree.workspace().snapshot().realPath(added.path));
    }
  }
  return includeFolders.contains(folder);
}

bool HeaderGuesser::holdsPublicHeaders(StringRef folder) {
  return baseName(folder).equals_insensitive("include") || isIncludeFolder(folder);
}

SmallVector<StringRef> HeaderGuesser::filesEndingWith(StringRef spelling) {
  if (files.empty())
    for (const std::string &path :
         llvm::concat<const std::string>(listing.files, listing.otherFiles))
      files[baseName(path).lower()].push_back(path);

  SmallVector<StringRef> matches;
  if (const auto namesakes = files.find(baseName(spelling).lower()); namesakes != files.end())
    for (const StringRef path : namesakes->second)
      if (path.ends_with_insensitive(spelling) &&
          (path.size() == spelling.size() || path.drop_back(spelling.size()).ends_with("/")))
        matches.push_back(path);
  return matches;
}

StringRef HeaderGuesser::findOnlyFit(StringRef includer, StringRef header, bool isIncludeNext) {
  const std::string spelling = tidySpelling(header.drop_front());
  const bool isQuoted = header.starts_with("\""), hasFolder = StringRef(spelling).contains('/');
  if (!isQuoted && !hasFolder)
    return {};

  // An `#include_next` never means its own file: include/sys/time.h wraps the system's header.
  const StringRef wrapper = isIncludeNext ? includer : "";
  SmallVector<StringRef> fits;
  if (isQuoted)
    fits = filesEndingWith(tidyPath(joinPath(folderOf(includer), spelling)));
  llvm::erase(fits, wrapper);
  if (fits.empty() && !isAbsolute(spelling)) {
    SmallVector<StringRef> namesakes = filesEndingWith(spelling);
    fits = namesakes;
    // A template such as config.h.in stands for the header that the build makes from it.
    for (const char *suffix : {".in", ".cmake", ".cmake.in", ".meson"})
      llvm::append_range(namesakes, filesEndingWith(spelling + suffix));
    llvm::erase_if(fits, [&](StringRef path) {
      const StringRef folder = folderBefore(path, spelling);
      // The names of the folders above the root differ between checkouts, so they do not count.
      const bool fitsByName = hasFolder && pathBelow(state.tree.workspace().root(), folder) &&
                              (isQuoted || holdsPublicHeaders(folder));
      return path == wrapper || !(fitsByName || isIncludeFolder(folder));
    });
    // A bare name is weak evidence. A namesake nearer to the includer may be the one that is meant,
    // in a folder that only an unbuilt target has on its search path.
    if (!hasFolder && fits.size() == 1 && llvm::any_of(namesakes, [&](StringRef other) {
          return other != includer &&
                 sharedFolderLength(other, includer) > sharedFolderLength(fits.front(), includer);
        }))
      return {};
  }
  return fits.size() == 1 ? fits.front() : StringRef();
}

NodeId HeaderGuesser::guess(const ResolvedInclude &missing) {
  assert(missing.target == NoId);
  const auto [entry, added] =
      guesses.try_emplace({missing.file, missing.position, missing.header}, NoId);
  if (added) {
    SourceTree &tree = state.tree;
    const std::vector<IncludeLine> &lines = tree.summary(missing.file).outline.includes;
    const bool isIncludeNext = missing.position < lines.size() && lines[missing.position].isNext;
    const StringRef path =
        findOnlyFit(tree[missing.file].path, tree.names()[missing.header], isIncludeNext);
    if (!path.empty())
      entry->second = tree.findFile(path);
  }
  return entry->second;
}

unsigned HeaderGuesser::countExistingFolders(StringRef base, StringRef spelling) const {
  unsigned count = 0;
  for (StringRef folder = folderOf(spelling); !folder.empty(); folder = folderOf(folder))
    if (const auto named = folders.find(baseName(folder)); named != folders.end())
      count += llvm::is_contained(named->second, joinPath(base, folder)) ? 1 : 0;
  return count;
}

std::string HeaderGuesser::expectedPath(const ResolvedInclude &missing) {
  const StringRef header = state.tree.names()[missing.header];
  const std::string spelling = tidySpelling(header.drop_front());
  const bool isQuoted = header.starts_with("\"");
  const auto [firstFolder, rest] = StringRef(spelling).split('/');
  if (rest.empty() || firstFolder.empty() || (!isQuoted && isSystemFolderName(firstFolder)) ||
      !filesEndingWith(spelling).empty())
    return "";
  const StringRef root = state.tree.workspace().root();
  if (folders.empty())
    for (const std::string &folder : listing.folders)
      if (folder != root)
        folders[baseName(folder)].push_back(folder);

  const StringRef includerFolder = folderOf(state.tree[missing.file].path);
  if (std::string beside = tidyPath(joinPath(includerFolder, spelling));
      isQuoted && firstFolder == "..")
    return llvm::is_contained(listing.folders, folderOf(beside)) ? beside : "";

  // Where several folders have the name, the one with most of the name's subfolders is meant.
  SmallVector<StringRef> bestBases;
  unsigned mostFolders = 0;
  for (const StringRef folder : folders.lookup(firstFolder)) {
    const StringRef base = folderOf(folder);
    if (isQuoted && base == includerFolder)
      return joinPath(base, spelling);
    if (!holdsPublicHeaders(base) && !(isQuoted && base == root))
      continue;
    const unsigned count = countExistingFolders(base, spelling);
    if (count > mostFolders)
      bestBases.clear();
    if (count >= mostFolders)
      bestBases.push_back(base);
    mostFolders = std::max(mostFolders, count);
  }
  return bestBases.size() == 1 ? joinPath(bestBases.front(), spelling) : "";
}

Strings HeaderGuesser::spellingsOf(StringRef path) {
  Strings spellings;
  for (StringRef folder = path; hasParent(folder);) {
    folder = folderOf(folder);
    if (holdsPublicHeaders(folder))
      spellings.push_back(pathBelow(folder, path)->str());
  }
  return spellings;
}

} // namespace layerlint
