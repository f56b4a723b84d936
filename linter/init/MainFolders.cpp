#include "init/MainFolders.h"

#include "init/Guesses.h"
#include "support/Paths.h"

#include <llvm/ADT/StringExtras.h>

#include <map>

namespace layerlint {
namespace {

/// More would not make a config that anyone reads.
constexpr size_t MostMainFolders = 40;

struct Piece {
  /// With its closing slash; empty for the root.
  std::string folder;
  /// Only the files directly in the folder.
  bool isLoose;
  std::vector<FileId> files;

  StringRef leafName() const { return baseName(StringRef(folder).rtrim('/')); }
};

bool isContainerName(StringRef name) {
  return isPublicFolder(name) || llvm::is_contained({"src", "source", "sources", "lib", "libs",
                                                     "modules", "components", "packages"},
                                                    name.lower());
}

/// Whether the folder's subfolders are the parts, as against details of one part.
bool isContainer(const Piece &piece, size_t looseFiles, size_t subfolders, size_t allFiles,
                 bool isInContainer) {
  const size_t size = piece.files.size();
  if (piece.folder.empty() || (isContainerName(piece.leafName()) && subfolders > 0))
    return true;
  const bool isMostlyNested = looseFiles * 2 <= size;
  return isMostlyNested && (isInContainer || size * 10 > allFiles * 6);
}

/// `isOnlyChild`: it is all that its parent holds, as with include/project/.
void divide(const IncludeGraph &graph, Piece piece, size_t allFiles, bool isOnlyChild,
            std::vector<Piece> &pieces) {
  std::vector<FileId> loose;
  std::map<std::string, std::vector<FileId>> nested;
  for (const FileId file : piece.files) {
    const auto [first, rest] =
        StringRef(graph.file(file).name).substr(piece.folder.size()).split('/');
    (rest.empty() ? loose : nested[first.str()]).push_back(file);
  }
  // A module with its own include/ and src/ is one part.
  const bool isModule =
      !piece.folder.empty() && !isOnlyChild &&
      llvm::any_of(nested, [](auto &entry) { return isPublicFolder(entry.first); });
  if (isModule || !isContainer(piece, loose.size(), nested.size(), allFiles, isOnlyChild))
    return pieces.push_back(std::move(piece));

  const bool hasOneChild = nested.size() == 1 && (loose.empty() || isPublicFolder(piece.folder));
  if (!loose.empty())
    pieces.push_back({piece.folder, true, std::move(loose)});
  for (auto &[name, files] : nested)
    divide(graph, {piece.folder + name + "/", false, std::move(files)}, allFiles, hasOneChild,
           pieces);
}

std::string groupNameFrom(StringRef path) {
  std::string name = path.rtrim('/').str();
  std::ranges::replace_if(name, [](char c) { return !llvm::isAlnum(c) && c != '_'; }, '-');
  return name.empty() ? "root" : name;
}

/// A folder's own name if no other has it, else its path.
void nameFolders(std::vector<MainFolder> &folders, ArrayRef<const Piece *> leaders) {
  std::multiset<std::string> shortNames{TestGroupName.str()};
  for (const Piece *piece : leaders)
    shortNames.insert(groupNameFrom(piece->leafName()));
  std::set<std::string> used{TestGroupName.str()};
  for (auto [folder, piece] : llvm::zip(folders, leaders)) {
    std::string name = groupNameFrom(piece->leafName());
    if (shortNames.count(name) > 1)
      name = groupNameFrom(piece->folder);
    while (!used.insert(name).second)
      name += "_";
    folder.group.name = std::move(name);
  }
}

} // namespace

std::vector<MainFolder> findMainFolders(const IncludeGraph &graph, ArrayRef<FileId> files) {
  std::vector<Piece> pieces;
  divide(graph, {"", false, files.vec()}, files.size(), false, pieces);
  std::ranges::stable_sort(pieces, std::greater(), [](const Piece &p) { return p.files.size(); });
  std::ranges::stable_partition(pieces, [](const Piece &p) { return !isPublicFolder(p.folder); });

  std::vector<MainFolder> folders;
  std::vector<const Piece *> leaders;
  for (const Piece &piece : pieces) {
    const auto sources = llvm::find_if(leaders, [&](const Piece *other) {
      return isPublicFolder(piece.folder) && !isPublicFolder(other->folder) &&
             other->leafName() == piece.leafName();
    });
    const size_t index = sources - leaders.begin();
    if (index == folders.size()) {
      if (folders.size() >= MostMainFolders && !isPublicFolder(piece.folder))
        continue;
      folders.emplace_back();
      leaders.push_back(&piece);
    }
    folders[index].group.patterns.push_back(patternFor(piece.folder) + (piece.isLoose ? "*" : ""));
    llvm::append_range(folders[index].files, piece.files);
  }
  nameFolders(folders, leaders);
  std::ranges::sort(folders, {}, [](const MainFolder &f) { return f.group.patterns.front(); });
  return folders;
}

} // namespace layerlint
