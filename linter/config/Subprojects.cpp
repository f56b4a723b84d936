#include "config/Subprojects.h"

#include "support/Paths.h"
#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSet.h>

#include <set>

namespace layerlint {
namespace {

bool hasConfig(const Workspace &workspace, StringRef folder) {
  const std::string path = joinPath(workspace.root(), folder.str() + ConfigName.str());
  // Most folders have none, which one system call shows. `kindOf` makes one for each segment.
  return workspace.snapshot().kindAt(path) != EntryKind::Absent &&
         workspace.snapshot().kindOf(path) == EntryKind::File;
}

/// The folders below the root that hold one of `files` at any depth, and have a config.
std::set<std::string> configFoldersAbove(const Workspace &workspace, ArrayRef<StringRef> files) {
  llvm::StringSet<> seen;
  std::set<std::string> found;
  StringRef lastFolder;
  for (StringRef path : files) {
    if (const StringRef own = path.take_front(path.rfind('/') + 1);
        std::exchange(lastFolder, own) == own)
      continue;
    for (size_t end = 0; (end = path.rfind('/')) != StringRef::npos; path = path.take_front(end)) {
      const StringRef folder = path.take_front(end + 1);
      if (!seen.insert(folder).second)
        break;
      if (hasConfig(workspace, folder))
        found.insert(folder.str());
    }
  }
  return found;
}

std::set<std::string> allConfigFolders(const Workspace &workspace) {
  const Listing listing = workspace.list();
  std::vector<StringRef> files;
  for (const std::string &path : listing.files)
    files.push_back(pathBelow(workspace.root(), path).value_or(""));
  return configFoldersAbove(workspace, files);
}

/// Parses an entry as a pattern for the config file in the folder that it names.
Expected<Pattern> parseSubprojectEntry(const LocatedText &entry, StringRef base) {
  const StringRef folder = StringRef(entry.text).rtrim(" /");
  Expected<Pattern> pattern = parsePattern({(folder + "/" + ConfigName).str(), entry.location});
  if (pattern)
    moveIntoFolder(*pattern, base);
  return pattern;
}

} // namespace

Strings findSubprojects(const Workspace &workspace, StringRef base, ArrayRef<LocatedText> entries,
                        ErrorList &errors) {
  Selector selector;
  std::set<std::string> folders;
  // Only an entry with a wildcard needs the listing, which takes a walk through the whole project.
  std::optional<std::set<std::string>> listed;
  for (const LocatedText &entry : entries) {
    Expected<Pattern> pattern = parseSubprojectEntry(entry, base);
    if (!pattern) {
      errors.add(pattern.takeError());
      continue;
    }
    const Glob &glob = selector.emplace_back(std::move(*pattern)).glob;
    if (selector.back().isNegated)
      continue;
    std::set<std::string> candidates;
    if (StringRef folder = glob.literalPrefix(); folder.consume_back(ConfigName))
      candidates.insert(folder.str());
    else
      candidates = listed ? *listed : listed.emplace(allConfigFolders(workspace));
    std::erase_if(candidates, [&](const std::string &folder) {
      const bool isRealPath = pathBelow(workspace.root(), workspace.resolve(folder)) ==
                              std::optional(StringRef(folder).drop_back(folder.empty() ? 0 : 1));
      return folder == base || !glob.matches(folder + ConfigName.str()) || !isRealPath ||
             !hasConfig(workspace, folder);
    });
    if (candidates.empty())
      errors.add(entry.location,
                 inQuotes(entry.text) + " names no subfolder that has a " + ConfigName,
                 "write the folder's path from this config's folder, through no symlink");
    folders.merge(candidates);
  }
  std::erase_if(folders, [&](const std::string &folder) {
    return !selectsName(selector, folder + ConfigName.str());
  });
  return {folders.begin(), folders.end()};
}

Strings findUnappliedConfigs(const Workspace &workspace, const Config &config,
                             ArrayRef<StringRef> files) {
  Strings names;
  for (const std::string &folder : configFoldersAbove(workspace, files))
    if (const std::string name = folder + ConfigName.str();
        !llvm::is_contained(config.filesRead, workspace.resolve(name)))
      names.push_back(name);
  return names;
}

} // namespace layerlint
