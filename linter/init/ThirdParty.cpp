#include "init/ThirdParty.h"

#include "graph/MainFolders.h"
#include "support/FileTypes.h"
#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>

#include <map>
#include <set>

namespace layerlint {
namespace {

bool isVendorFolderName(StringRef name) {
  std::string letters = name.lower();
  std::erase_if(letters, [](char c) { return c == '-' || c == '_'; });
  return llvm::is_contained({"thirdparty", "3rdparty", "vendor", "vendored", "external",
                             "externals", "extern", "deps", "dependencies", "subprojects",
                             "nodemodules", "vcpkginstalled"},
                            letters);
}

} // namespace

Strings guessExcludes(const Workspace &workspace, ArrayRef<std::string> files) {
  std::map<StringRef, bool> isThirdParty;
  size_t excludedFiles = 0;
  for (const StringRef file : files) {
    for (size_t end = 0; (end = file.find('/', end + 1)) != StringRef::npos;) {
      const StringRef folder = file.take_front(end);
      const auto [entry, isNew] = isThirdParty.try_emplace(folder);
      if (isNew)
        entry->second = isVendorFolderName(baseName(folder)) ||
                        workspace.snapshot().kindAt(workspace.resolve(folder.str() + "/.git")) !=
                            EntryKind::Absent;
      if (entry->second) {
        ++excludedFiles;
        break;
      }
    }
  }
  Strings patterns;
  for (const auto &[folder, isExcluded] : isThirdParty)
    if (isExcluded && excludedFiles < files.size())
      patterns.push_back(patternFor(folder) + "/");
  return patterns;
}

Strings guessBundledHeaders(const IncludeGraph &graph) {
  std::set<StringRef> foundOutside, ownFolders;
  for (const Edge &edge : graph.edges()) {
    const File &from = graph.file(edge.from), &to = graph.file(edge.to);
    if (to.kind == FileKind::Outside && !edge.isMissing && edge.spelling.contains('/'))
      foundOutside.insert(edge.spelling);
    else if (to.kind == FileKind::Project && folderOf(from.name) != folderOf(to.name))
      ownFolders.insert(folderOf(to.name));
  }
  std::map<StringRef, size_t> copies;
  for (const File &file : graph.files()) {
    const StringRef name = file.name, folder = folderOf(name);
    if (isSourceFile(name))
      for (StringRef above = folder; !above.empty(); above = folderOf(above))
        ownFolders.insert(above);
    // The project's own public headers may be installed on this machine too.
    if (file.kind == FileKind::Project && !folder.empty() && !isPublicFolder(folder) &&
        foundOutside.contains(name.drop_front(folder.size() - baseName(folder).size())))
      ++copies[folder];
  }
  constexpr size_t FewestCopies = 2;
  Strings patterns;
  for (const auto &[folder, count] : copies)
    if (count >= FewestCopies && !ownFolders.contains(folder))
      patterns.push_back(patternFor(folder) + "/");
  return patterns;
}

} // namespace layerlint
