#include "commands/BuildInputs.h"

#include "support/Paths.h"
#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {
namespace {

constexpr StringRef DatabaseName = "compile_commands.json";
constexpr StringRef HowToGetOne =
    "make one with `cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON` (with Ninja or Make), "
    "`meson setup build` or `bear -- make`; name it with -p; or put `flags: [-Iinclude]` in the "
    "config";

std::optional<std::string> inputIn(const Snapshot &snapshot, StringRef folder) {
  for (const StringRef name : {DatabaseName, FlagFileName})
    if (std::string path = joinPath(folder, name); snapshot.kindOf(path) == EntryKind::File)
      return path;
  return std::nullopt;
}

void searchBuildFolders(const Workspace &workspace, StringRef folder, unsigned depth,
                        Strings &found) {
  // CMake presets nest their folders, as in out/build/debug.
  constexpr unsigned MaxDepth = 3;
  Expected<std::vector<FolderEntry>> entries = workspace.snapshot().list(folder);
  if (!entries)
    return llvm::consumeError(entries.takeError());
  for (const FolderEntry &entry : *entries) {
    if (entry.kind != EntryKind::Folder || entry.name == ".git")
      continue;
    const std::string child = joinPath(folder, entry.name);
    const bool isBuildFolder = !workspace.buildFolderOf(child).empty();
    std::string database = joinPath(child, DatabaseName);
    if ((isBuildFolder || depth == 1) && workspace.snapshot().kindOf(database) == EntryKind::File)
      found.push_back(std::move(database));
    else if (!isBuildFolder && depth < MaxDepth && !entry.name.starts_with('.'))
      searchBuildFolders(workspace, child, depth + 1, found);
  }
}

Error addInput(Workspace &workspace, StringRef path, BuildInputs &inputs) {
  const std::string real = workspace.snapshot().realPath(path);
  if (extensionOf(path) != ".txt") {
    if (!llvm::is_contained(inputs.databases, real))
      inputs.databases.push_back(real);
    workspace.addDatabaseFolder(folderOf(real));
    return Error::success();
  }
  Expected<FlagSet> set = readFlagFile(workspace.snapshot(), path);
  if (!set)
    return set.takeError();
  inputs.flagSets.push_back(std::move(*set));
  inputs.flagFiles.push_back(real);
  return Error::success();
}

Error addDiscovered(Workspace &workspace, BuildInputs &inputs) {
  Strings found = discoverBuilds(workspace);
  if (found.size() == 1)
    return addInput(workspace, found.front(), inputs);
  if (found.empty())
    return failure("found no " + DatabaseName + " or " + FlagFileName + " in " + workspace.root() +
                       " or its build folders",
                   HowToGetOne);
  for (std::string &path : found)
    path = relativePath(workspace.root(), path);
  return failure("found several compile databases: " + listed(found),
                 "choose with -p FOLDER, or with `build:` in the config");
}

} // namespace

Strings discoverBuilds(const Workspace &workspace) {
  for (const std::string &folder : {workspace.root(), joinPath(workspace.root(), "build")})
    if (std::optional<std::string> input = inputIn(workspace.snapshot(), folder))
      return {*input};
  Strings found;
  searchBuildFolders(workspace, workspace.root(), 1, found);
  return found;
}

Expected<BuildInputs> findBuildInputs(Workspace &workspace, const BuildRequest &request) {
  BuildInputs inputs;
  ErrorList errors;
  if (request.builds.empty() && !request.flags)
    errors.add(addDiscovered(workspace, inputs));

  for (const BuildRequest::NamedBuild &build : request.builds) {
    const bool isFile = workspace.snapshot().kindOf(build.path) == EntryKind::File;
    if (auto input = isFile ? build.path : inputIn(workspace.snapshot(), build.path))
      errors.add(addInput(workspace, *input, inputs));
    else if (request.flags)
      inputs.absent.push_back(build.path);
    else
      errors.add(build.namedAt, "there is no " + DatabaseName + " at " + tidyPath(build.path),
                 HowToGetOne);
  }
  if (!errors.empty())
    return errors.take();
  if (request.flags && inputs.databases.empty() && inputs.flagSets.empty())
    inputs.flagSets.push_back({workspace.root(), *request.flags});
  return inputs;
}

} // namespace layerlint
