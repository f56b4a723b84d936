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

void HeaderFinder::use(const Toolchain &nextToolchain, const CompileOptions &nextOptions) {
  if (compileOptions != nullptr && compileOptions->searchHash == nextOptions.searchHash)
    return;
  // Bound the memory. Commands come sorted by search path, so the dropped results are rarely needed
  // again.
  constexpr size_t MostResults = 100'000;
  if (resultCount > MostResults) {
    searchPaths.clear();
    besideResults.clear();
    resultCount = 0;
  }
  toolchain = &nextToolchain;
  compileOptions = &nextOptions;
  current = &searchPaths[compileOptions->searchHash];
  if (current->number == NoId)
    current->number = pathsUsed++;
  session.reset();
  // Each header search of Clang's allocates an entry for every file that the file manager has ever
  // seen, which is quadratic in a project with thousands of search paths.
  constexpr unsigned MostKnownFiles = 6'000;
  if (files->getNumUniqueRealFiles() > MostKnownFiles)
    files = makeFileManager(tree);

  const bool isMicrosoft = toolchain->invocation->getLangOpts().MicrosoftExt;
  if (std::exchange(acceptsBackslashes, isMicrosoft) != isMicrosoft) {
    besideResults.clear();
    lastBeside.clear();
  }
  // A search folder or header map that appears later can change the result for any name, so the
  // whole cache depends on each.
  for (const IncludeFolder &entry : compileOptions->includeFolders)
    tree.find(SourceTree::Root, entry.path, CacheDependency::Kind);
}

std::string HeaderFinder::spellingOf(NameId header) const {
  std::string spelling = tree.names()[header].drop_front().str();
  if (acceptsBackslashes)
    std::ranges::replace(spelling, '\\', '/');
  return spelling;
}

FoundHeader HeaderFinder::remember(std::vector<LastLookup> &recent, NameId header,
                                   LastLookup result) {
  if (header >= recent.size())
    recent.resize(tree.names().size());
  recent[header] = result;
  return result.found;
}

FoundHeader HeaderFinder::findBeside(NodeId folder, NameId header) {
  auto [entry, added] = besideResults.try_emplace({folder, header});
  if (added) {
    const std::string spelling = spellingOf(header);
    FoundHeader &found = entry->second;
    found.baseName = tree.names().intern(baseName(spelling));
    if (!spelling.starts_with('/'))
      found.file = tree.findFile(folder, spelling);
    if (found.file != NoId)
      found.folder = tree.find(folder, folderOf(spelling));
  }
  return remember(lastBeside, header, {folder, entry->second});
}

FoundHeader HeaderFinder::findAlongPath(NameId header, uint32_t previousIndex) {
  auto [entry, added] = current->results.try_emplace({header, previousIndex});
  if (added) {
    entry->second = askClang(header, previousIndex);
    ++resultCount;
  }
  return previousIndex == NoId ? remember(lastSearch, header, {current->number, entry->second})
                               : entry->second;
}

FoundHeader HeaderFinder::askClang(NameId header, uint32_t previousIndex) {
  if (!session)
    session =
        std::make_unique<PreprocessorSession>(*toolchain, compileOptions->includeFolders, *files);
  clang::HeaderSearch &headers = session->headerSearch();
  const std::string spelling = spellingOf(header);
  FoundHeader found{.baseName = tree.names().intern(baseName(spelling))};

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
