#include "init/GroupCaptures.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSet.h>

#include <algorithm>
#include <array>
#include <map>

namespace layerlint {
namespace {

/// `src/` for the pattern `src/net/` of the group `net`. Nothing if the pattern is not a whole
/// folder that is named like its group.
std::optional<StringRef> parentOfPattern(StringRef pattern, StringRef name) {
  if (pattern.consume_back("/") && pattern.consume_back(name) &&
      (pattern.empty() || pattern.ends_with("/")))
    return pattern;
  return std::nullopt;
}

/// Folders whose first patterns lie side by side, as a candidate for one entry with a capture.
struct Siblings {
  std::vector<const MainFolder *> members;
  /// The folder above each of their patterns, such as `src/` and `include/lib/`.
  SmallVector<StringRef> parents;
};

std::map<StringRef, Siblings> findSiblings(ArrayRef<MainFolder> folders) {
  std::map<StringRef, Siblings> byParent;
  for (const MainFolder &folder : folders) {
    auto parentOf = [&](StringRef pattern) { return parentOfPattern(pattern, folder.group.name); };
    if (!llvm::all_of(folder.group.patterns, parentOf))
      continue;
    Siblings &siblings = byParent[*parentOf(folder.group.patterns.front())];
    siblings.members.push_back(&folder);
    for (const StringRef pattern : folder.group.patterns)
      if (!llvm::is_contained(siblings.parents, *parentOf(pattern)))
        siblings.parents.push_back(*parentOf(pattern));
  }
  return byParent;
}

/// The values that the siblings' capture takes for a file.
SmallVector<StringRef, 2> capturedNames(const Siblings &siblings, StringRef file) {
  SmallVector<StringRef, 2> names;
  for (const StringRef parent : siblings.parents)
    if (StringRef rest = file; rest.consume_front(parent) && rest.contains('/'))
      names.push_back(rest.split('/').first);
  return names;
}

/// Whether the capture would leave every other folder's group as it is: it neither makes a group of
/// the same name, nor adds that folder's files to one of the siblings.
bool leavesOthersAlone(const Siblings &siblings, ArrayRef<MainFolder> folders,
                       ArrayRef<std::string> allFiles) {
  llvm::StringSet<> ownNames, otherNames{TestGroupName};
  for (const MainFolder &folder : folders)
    (llvm::is_contained(siblings.members, &folder) ? ownNames : otherNames)
        .insert(folder.group.name);
  auto capturesAny = [&](StringRef file, const llvm::StringSet<> &names) {
    return llvm::any_of(capturedNames(siblings, file),
                        [&](StringRef name) { return names.contains(name); });
  };
  return llvm::none_of(allFiles, [&](StringRef file) { return capturesAny(file, otherNames); }) &&
         llvm::none_of(folders, [&](const MainFolder &folder) {
           return otherNames.contains(folder.group.name) &&
                  llvm::any_of(folder.files,
                               [&](StringRef file) { return capturesAny(file, ownNames); });
         });
}

} // namespace

std::vector<FolderGroup> groupsWithCaptures(ArrayRef<MainFolder> folders,
                                            ArrayRef<std::string> allFiles) {
  // Fewer folders than this are easier to read one by one.
  constexpr size_t FewestSiblings = 4;
  // Each entry needs a key of its own.
  static constexpr std::array<StringRef, 3> Captures{"{part}", "{module}", "{component}"};

  std::vector<Siblings> candidates;
  for (auto &[parent, siblings] : findSiblings(folders))
    if (siblings.members.size() >= FewestSiblings && leavesOthersAlone(siblings, folders, allFiles))
      candidates.push_back(std::move(siblings));
  std::ranges::stable_sort(candidates, std::greater(),
                           [](const Siblings &siblings) { return siblings.members.size(); });

  std::vector<FolderGroup> groups;
  std::vector<const MainFolder *> captured;
  for (const auto &[siblings, capture] : llvm::zip(candidates, Captures)) {
    FolderGroup &group = groups.emplace_back(FolderGroup{capture.str()});
    for (const StringRef parent : siblings.parents)
      group.patterns.push_back((parent + capture + "/**").str());
    llvm::append_range(captured, siblings.members);
  }
  for (const MainFolder &folder : folders)
    if (!llvm::is_contained(captured, &folder))
      groups.push_back(folder.group);
  return groups;
}

} // namespace layerlint
