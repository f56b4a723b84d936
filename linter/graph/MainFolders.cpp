#include "graph/MainFolders.h"

#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <map>
#include <set>

namespace layerlint {
namespace {

/// A folder and its files, as a candidate for a group.
struct Subtree {
  /// The path has a closing slash, except that it is empty for the root.
  std::string folder;
  /// It has only the files directly in the folder, since the subfolders are groups of their own.
  bool isFlat;
  std::vector<StringRef> files;

  StringRef leafName() const { return baseName(StringRef(folder).rtrim('/')); }
};

bool isContainerName(StringRef name) {
  return isPublicFolder(name) || llvm::is_contained({"src", "source", "sources", "lib", "libs",
                                                     "modules", "components", "packages"},
                                                    name.lower());
}

/// Whether the folder's subfolders are the parts, as against details of one part.
bool isContainer(const Subtree &subtree, size_t looseFiles, size_t subfolders, size_t allFiles,
                 bool isInContainer) {
  const size_t size = subtree.files.size();
  // A small `modules` or `lib` among many other folders is just one more part.
  const bool isMajor = isPublicFolder(subtree.folder) || size * 20 >= allFiles;
  if (subtree.folder.empty() || (isContainerName(subtree.leafName()) && subfolders > 0 && isMajor))
    return true;
  const bool isMostlyNested = looseFiles * 2 <= size;
  return isMostlyNested && (isInContainer || size * 10 > allFiles * 6);
}

/// Adds the subtree as one part, or divides it into its subfolders. `isOnlyChild` says that its
/// parent holds nothing else, as with include/project/.
void divide(Subtree subtree, size_t allFiles, bool isOnlyChild, std::vector<Subtree> &subtrees) {
  std::vector<StringRef> loose;
  std::map<std::string, std::vector<StringRef>> nested;
  for (const StringRef file : subtree.files) {
    const auto [first, rest] = file.substr(subtree.folder.size()).split('/');
    (rest.empty() ? loose : nested[first.str()]).push_back(file);
  }
  // A module with its own include/ and src/ is one part.
  const bool isModule =
      !subtree.folder.empty() && !isOnlyChild &&
      llvm::any_of(nested, [](auto &entry) { return isPublicFolder(entry.first); });
  if (isModule || !isContainer(subtree, loose.size(), nested.size(), allFiles, isOnlyChild))
    return subtrees.push_back(std::move(subtree));

  const bool hasOneChild = nested.size() == 1 && (loose.empty() || isPublicFolder(subtree.folder));
  if (!loose.empty())
    subtrees.push_back({subtree.folder, true, std::move(loose)});
  for (auto &[name, files] : nested)
    divide({subtree.folder + name + "/", false, std::move(files)}, allFiles, hasOneChild, subtrees);
}

std::string groupNameFrom(StringRef path) {
  std::string name = path.rtrim('/').str();
  std::ranges::replace_if(name, [](char c) { return !llvm::isAlnum(c) && c != '_'; }, '-');
  return name.empty() ? "root" : name;
}

/// Names each group after its folder's base name, or after the whole path if two would be equal.
void nameFolders(std::vector<MainFolder> &folders, ArrayRef<const Subtree *> leaders) {
  std::multiset<std::string> shortNames{TestGroupName.str()};
  for (const Subtree *subtree : leaders)
    shortNames.insert(groupNameFrom(subtree->leafName()));
  std::set<std::string> used{TestGroupName.str()};
  for (auto [folder, subtree] : llvm::zip(folders, leaders)) {
    std::string name = groupNameFrom(subtree->leafName());
    if (shortNames.count(name) > 1)
      name = groupNameFrom(subtree->folder);
    while (!used.insert(name).second)
      name += "_";
    folder.group.name = std::move(name);
  }
}

} // namespace

std::string patternFor(StringRef path) {
  std::string pattern = path.str();
  std::ranges::replace_if(pattern, [](char c) { return StringRef("*{}\\").contains(c); }, '?');
  const bool startsLikeSyntax = !path.empty() && StringRef("!< ").contains(path.front());
  return (startsLikeSyntax ? "./" : "") + pattern;
}

bool isPublicFolder(StringRef folder) {
  return llvm::is_contained({"include", "includes", "inc"}, folder.split('/').first.lower());
}

std::vector<MainFolder> findMainFolders(std::vector<StringRef> files) {
  const size_t count = files.size();
  std::vector<Subtree> subtrees;
  divide({"", false, std::move(files)}, count, false, subtrees);
  std::ranges::stable_sort(subtrees, std::greater(),
                           [](const Subtree &p) { return p.files.size(); });
  std::ranges::stable_partition(subtrees,
                                [](const Subtree &p) { return !isPublicFolder(p.folder); });

  std::vector<MainFolder> folders;
  std::vector<const Subtree *> leaders;
  for (const Subtree &subtree : subtrees) {
    const auto sources = llvm::find_if(leaders, [&](const Subtree *other) {
      return isPublicFolder(subtree.folder) && !isPublicFolder(other->folder) &&
             other->leafName() == subtree.leafName();
    });
    const size_t index = sources - leaders.begin();
    if (index == folders.size()) {
      folders.emplace_back();
      leaders.push_back(&subtree);
    }
    folders[index].group.patterns.push_back(patternFor(subtree.folder) +
                                            (subtree.isFlat ? "*" : ""));
    llvm::append_range(folders[index].files, subtree.files);
  }
  nameFolders(folders, leaders);
  std::ranges::sort(folders, {}, [](const MainFolder &f) { return f.group.patterns.front(); });
  return folders;
}

} // namespace layerlint
