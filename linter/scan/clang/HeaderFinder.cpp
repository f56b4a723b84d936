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
  constexpr size_t MostEntries = 20'000;
  if (hasEntry.size() > MostEntries)
    hasEntry.clear();
  // Each header search of Clang's allocates an entry for every file that the file manager has ever
  // seen, which is quadratic in a project with thousands of search paths.
  constexpr unsigned MostKnownFiles = 6'000;
  if (files->getNumUniqueRealFiles() > MostKnownFiles)
    files = makeFileManager(tree);
  const bool isMicrosoft = toolchain.invocation->getLangOpts().MicrosoftExt;
  if (std::exchange(acceptsBackslashes, isMicrosoft) != isMicrosoft) {
    lastLookups.clear();
    nameParts.clear();
  }
  // A search folder or header map that appears later can change the result for any name, so the
  // whole cache depends on each.
  for (const IncludeFolder &entry : options.includeFolders)
    tree.find(SourceTree::Root, entry.path, CacheDependency::Kind);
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
  return spelling;
}

HeaderFinder::NameParts &HeaderFinder::partsOf(NameId header) {
  if (header >= nameParts.size()) {
    nameParts.resize(tree.names().size());
    lastLookups.resize(nameParts.size());
  }
  NameParts &parts = nameParts[header];
  if (parts.first == NoId) {
    const std::string spelling = spellingOf(header);
    parts.first = tree.names().intern(StringRef(spelling).split('/').first);
    parts.last = tree.names().intern(baseName(spelling));
  }
  return parts;
}

/// Finds nothing for an absolute name.
FoundHeader HeaderFinder::findIn(NodeId folder, NameId header) {
  NameParts &parts = partsOf(header);
  if (parts.foundIn == folder)
    return parts.found;
  // Most folders lack even the name's first segment, which many names share.
  const auto [entry, isNew] = hasEntry.try_emplace({folder, parts.first});
  if (isNew) {
    const StringRef first = tree.names()[parts.first];
    entry->second = !first.empty() && tree.find(folder, first) != NoId;
  }
  if (!entry->second)
    return {.baseName = parts.last};

  const std::string spelling = spellingOf(header);
  const NodeId file = tree.findFile(folder, spelling);
  if (file == NoId)
    return {.baseName = parts.last};
  parts.foundIn = folder;
  return parts.found = {file, tree.find(folder, folderOf(spelling)), NoId, parts.last};
}

FoundHeader HeaderFinder::findBeside(NodeId folder, NameId header) {
  const FoundHeader found = findIn(folder, header);
  lastLookups[header].besideFolder = folder;
  return lastLookups[header].beside = found;
}

FoundHeader HeaderFinder::findAlongPath(NameId header, uint32_t previousIndex) {
  if (previousIndex != NoId) {
    const auto [entry, isNew] = nextResults.try_emplace({header, previousIndex});
    if (isNew)
      entry->second = searchFolders(header, previousIndex);
    return entry->second;
  }
  const FoundHeader found = searchFolders(header, NoId);
  lastLookups[header].searchPath = searchPath;
  return lastLookups[header].alongPath = found;
}

/// Mirrors the loop of HeaderSearch::LookupFile, which builds and hashes a path for every folder
/// that it tries. The cases that need more than that loop are left to it.
FoundHeader HeaderFinder::searchFolders(NameId header, uint32_t previousIndex) {
  const NameParts parts = partsOf(header);
  if (!folders || tree.names()[parts.first].empty())
    return askClang(header, previousIndex);
  const uint32_t start = tree.names()[header].starts_with("<") ? firstAngledFolder : 0;
  for (uint32_t index = previousIndex != NoId ? previousIndex + 1 : start; index < folders->size();
       ++index) {
    if (FoundHeader found = findIn((*folders)[index], header); found.file != NoId) {
      found.searchIndex = index;
      return found;
    }
  }
  return {.baseName = parts.last};
}

FoundHeader HeaderFinder::askClang(NameId header, uint32_t previousIndex) {
  clang::HeaderSearch &headers = session->headerSearch();
  const std::string spelling = spellingOf(header);
  FoundHeader found{.baseName = partsOf(header).last};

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
