#include "drift/read/DoxyfilePaths.h"

#include "support/FileTypes.h"
#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <map>

namespace layerlint {
namespace {

std::string withSlashes(StringRef path) {
  return llvm::sys::path::convert_to_slash(path, llvm::sys::path::Style::windows);
}

} // namespace

DoxyfilePaths::DoxyfilePaths(const Doxyfile &doxyfile, const Workspace &workspace,
                             ArrayRef<IncludeMap> maps)
    : workspace(workspace) {
  const ArrayRef<std::string> input = doxyfile.list("INPUT");
  // Unless STRIP_FROM_PATH is set, the maps' subjects are relative to where Doxygen ran.
  constexpr size_t Samples = 20;
  Strings subjects;
  for (const IncludeMap &map : maps)
    if (subjects.size() < Samples && doxyfile.list("STRIP_FROM_PATH").empty() &&
        doxyfile.flag("FULL_PATH_NAMES", true) && !map.isSubjectPartial)
      subjects.push_back(map.subject);

  // Doxygen is taken to have run in the root, unless more paths exist beside the Doxyfile.
  auto countFrom = [&](StringRef folder) {
    start = folder;
    return std::pair(countInProject(input), countInProject(subjects));
  };
  const StringRef doxyfileFolder = folderOf(doxyfile.paths().front());
  const bool ranBeside = countFrom(doxyfileFolder) > countFrom(workspace.root());
  start = ranBeside ? doxyfileFolder : workspace.root();
  findForeignFolder(input, doxyfileFolder);
}

size_t DoxyfilePaths::countInProject(ArrayRef<std::string> input) const {
  return llvm::count_if(resolve(input), [&](StringRef path) {
    return workspace.snapshot().kindOf(path) != EntryKind::Absent &&
           (pathBelow(workspace.root(), path) || pathBelow(path, workspace.root()));
  });
}

/// Each absolute entry of INPUT that is not of this checkout votes for the split that leaves the
/// longest end which exists in the root, or in a folder between the root and the Doxyfile.
void DoxyfilePaths::findForeignFolder(ArrayRef<std::string> input, StringRef doxyfileFolder) {
  Strings bases{workspace.root()};
  for (StringRef folder = doxyfileFolder; !pathBelow(workspace.root(), folder).value_or("").empty();
       folder = folderOf(folder))
    bases.emplace_back(folder);
  const bool hasLocalInput = countInProject(input) > 0;

  std::map<std::pair<std::string, std::string>, size_t> votes;
  std::optional<std::string> shortest;
  for (const std::string &entry : input) {
    const std::string path = StringRef(withSlashes(entry)).rtrim('/').str();
    // Beside local entries, a path that exists is an external library and not another checkout.
    if (!isAbsoluteOnAnySystem(path) || (hasLocalInput && isAbsolute(path) &&
                                         workspace.snapshot().kindOf(path) != EntryKind::Absent))
      continue;
    if (!isCFamilyFile(path) && (!shortest || path.size() < shortest->size()))
      shortest = path;
    for (size_t slash = path.find('/'); slash != std::string::npos;
         slash = path.find('/', slash + 1)) {
      const auto base = llvm::find_if(bases, [&](StringRef folder) {
        return workspace.snapshot().kindOf(folder.str() + path.substr(slash)) != EntryKind::Absent;
      });
      if (base != bases.end()) {
        ++votes[{path.substr(0, slash), *base}];
        break;
      }
    }
  }
  if (!votes.empty())
    std::tie(foreignFolder, localFolder) =
        std::ranges::max_element(votes, {}, [](const auto &vote) { return vote.second; })->first;
  else if (shortest && !hasLocalInput) // INPUT names the root itself, whatever it is called here.
    std::tie(foreignFolder, localFolder) = std::pair(*shortest, workspace.root());
}

std::string DoxyfilePaths::relocate(StringRef path) const {
  const std::string slashed = withSlashes(path);
  StringRef rest = slashed;
  if (!localFolder.empty() && isAbsoluteOnAnySystem(slashed) &&
      rest.consume_front_insensitive(foreignFolder) && (rest.empty() || rest.starts_with("/")))
    return localFolder + rest.str();
  return path.str();
}

Strings DoxyfilePaths::resolve(ArrayRef<std::string> paths) const {
  Strings resolved;
  for (const std::string &path : paths)
    resolved.push_back(workspace.snapshot().realPath(joinPath(start, relocate(withSlashes(path)))));
  return resolved;
}

bool isAbsoluteOnAnySystem(StringRef path) {
  return llvm::sys::path::is_absolute_gnu(path, llvm::sys::path::Style::windows);
}

} // namespace layerlint
