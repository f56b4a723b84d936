#include "scan/clang/HeaderFinder.h"

#include "scan/clang/PreprocessorSession.h"
#include "scan/clang/TreeFileSystem.h"
#include "support/Paths.h"

#include <clang/Frontend/CompilerInvocation.h>

namespace layerlint {
namespace {

std::unique_ptr<clang::FileManager> makeFileManager(SourceTree &tree) {
  return std::make_unique<clang::FileManager>(clang::FileSystemOptions(),
                                              makeFileSystem(tree, FileUse::Lookup));
}

} // namespace

HeaderFinder::HeaderFinder(SourceTree &tree) : tree(tree), files(makeFileManager(tree)) {}

HeaderFinder::~HeaderFinder() = default;

void HeaderFinder::use(const Toolchain &toolchain, const CompileOptions &options) {
  if (session && searchHash == options.searchHash)
    return;
  searchHash = options.searchHash;
  ++searchPath;
  session.reset();
  nextResults.clear();
  // Commands come sorted by search path, so what is dropped here is rarely needed again.
  constexpr size_t MostEntries = 90'000;
  if (hasEntry.size() > MostEntries)
    hasEntry.clear();
  // Each header search of Clang's allocates an entry for every file that the file manager has ever
  // seen, which is quadratic in a project with thousands of search paths.
  constexpr unsigned MostKnownFiles = 6'000;
  if (files->getNumUniqueRealFiles() > MostKnownFiles)
    files = makeFileManager(tree);
  const bool isMicrosoft = IsWindows || toolchain.invocation->getLangOpts().MicrosoftExt;
  if (std::exchange(acceptsBackslashes, isMicrosoft) != isMicrosoft)
    names.clear();
  // A search folder or header map that appears later can change the result for any name, so the
  // whole cache depends on each.
  for (const IncludeFolder &entry : options.includeFolders)
    tree.find(SourceTree::Root, entry.path, Aspect::Kind);
  session = std::make_unique<PreprocessorSession>(toolchain, options.includeFolders, *files);
  readSearchPath();
}

void HeaderFinder::readSearchPath() {
  const clang::HeaderSearch &headers = session->headerSearch();
  firstAngledFolder = uint32_t(std::distance(headers.quoted_dir_begin(), headers.quoted_dir_end()));
  folders.emplace();
  for (const clang::DirectoryLookup &entry : headers.search_dir_range()) {
    if (!entry.isNormalDir())
      return folders.reset();
    folders->push_back(tree.find(SourceTree::Root, entry.getName()));
  }
}

std::string HeaderFinder::spellingOf(NameId header) const {
  std::string spelling = tree.names()[header].drop_front().str();
  if (acceptsBackslashes)
    std::ranges::replace(spelling, '\\', '/');
  return asLookedUp(spelling);
}

HeaderFinder::NameRecord &HeaderFinder::addRecord(NameId header) {
  if (header >= names.size())
    names.resize(tree.names().size());
  const std::string spelling = spellingOf(header);
  const StringRef first = StringRef(spelling).split('/').first;
  return names[header] = {.first = tree.names().intern(first),
                          .last = tree.names().intern(baseName(spelling)),
                          .isAngled = tree.names()[header].starts_with("<"),
                          .isAbsolute = first.empty() || isAbsolute(spelling)};
}

FoundHeader HeaderFinder::askTree(NodeId folder, NameRecord &name, NameId header) {
  // Most folders lack even the name's first segment, which many names share.
  const auto [entry, isNew] = hasEntry.try_emplace({folder, name.first});
  if (isNew)
    entry->second = !name.isAbsolute && tree.find(folder, tree.names()[name.first]) != NoId;
  if (entry->second) {
    const std::string spelling = spellingOf(header);
    if (const NodeId file = tree.findFile(folder, spelling); file != NoId) {
      name.foundIn = folder;
      return name.found = {file, tree.find(folder, folderOf(spelling)), NoId, name.last};
    }
  }
  name.missingIn = folder;
  return {.baseName = name.last};
}

FoundHeader HeaderFinder::findAlongPath(NameId header, uint32_t previousIndex) {
  if (previousIndex != NoId) {
    const auto [entry, isNew] = nextResults.try_emplace({header, previousIndex});
    if (isNew)
      entry->second = searchFolders(header, previousIndex);
    return entry->second;
  }
  const FoundHeader found = searchFolders(header, NoId);
  names[header].searchPath = searchPath;
  return names[header].alongPath = found;
}

/// Mirrors the loop of HeaderSearch::LookupFile, which builds and hashes a path for every folder
/// that it tries. The cases that need more than that loop are left to it.
FoundHeader HeaderFinder::searchFolders(NameId header, uint32_t previousIndex) {
  NameRecord &name = recordOf(header);
  if (!folders || name.isAbsolute)
    return askClang(header, previousIndex);
  const uint32_t start = name.isAngled ? firstAngledFolder : 0;
  for (uint32_t index = previousIndex != NoId ? previousIndex + 1 : start; index < folders->size();
       ++index) {
    if (FoundHeader found = findIn((*folders)[index], name, header); found.file != NoId) {
      found.searchIndex = index;
      return found;
    }
  }
  return {.baseName = name.last};
}

FoundHeader HeaderFinder::askClang(NameId header, uint32_t previousIndex) {
  clang::HeaderSearch &headers = session->headerSearch();
  const std::string spelling = spellingOf(header);
  FoundHeader found{.baseName = recordOf(header).last};

  clang::ConstSearchDirIterator start = nullptr, hit = nullptr;
  if (previousIndex != NoId) {
    if (previousIndex + 1 >= headers.search_dir_size())
      return found;
    start = headers.search_dir_nth(previousIndex + 1);
  }
  const clang::OptionalFileEntryRef file = headers.LookupFile(
      spelling, {}, tree.names()[header].starts_with("<"), start, &hit, /*Includers=*/{}, nullptr,
      nullptr, nullptr, nullptr, nullptr, nullptr, /*SkipCache=*/true, /*BuildSystemModule=*/false,
      /*OpenFile=*/false);
  if (!file)
    return found;
  found.file = nodeOf(file->getUniqueID());
  found.folder = tree[found.file].parent;
  if (file->getName() != tree[found.file].path)
    found.folder = tree.find(SourceTree::Root, file->getDir().getName());
  if (hit)
    found.searchIndex = headers.searchDirIdx(*hit);
  return found;
}

} // namespace layerlint
