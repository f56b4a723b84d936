#include "init/IncludeFlags.h"

#include "scan/Scanner.h"
#include "support/FileTypes.h"
#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <map>

namespace layerlint {
namespace {

/// The names by which the headers below a folder are included if it is on the include path.
std::vector<StringRef> spellingsBelow(StringRef folder, ArrayRef<std::string> files) {
  std::vector<StringRef> spellings;
  for (StringRef file : files)
    if (isHeaderFile(file) &&
        (folder == "." || (file.consume_front(folder) && file.consume_front("/"))))
      spellings.push_back(file);
  return spellings;
}

/// Those of the spellings that Clang finds with no flags at all. It scans a project that exists
/// only in memory, whose one file names them all in a skipped branch, so that none is opened.
Expected<llvm::StringSet<>> findSystemHeaders(const Workspace &workspace,
                                              const llvm::StringSet<> &spellings) {
  std::string probe = "#ifdef LAYERLINT_NEVER_DEFINED\n";
  for (const StringRef spelling : spellings.keys())
    probe += ("#include <" + spelling + ">\n").str();
  Workspace probeProject(joinPath(workspace.root(), ".layerlint-probe"), workspace.snapshot());
  probeProject.snapshot().setFile(joinPath(probeProject.root(), "layerlint-probe.cpp"),
                                  probe + "#endif\n");
  Expected<BuildInputs> inputs = findBuildInputs(probeProject, {.flags = Strings()});
  if (!inputs)
    return inputs.takeError();
  Expected<ScanResult> scanned = scanProject(probeProject, *inputs, {});
  if (!scanned)
    return scanned.takeError();
  llvm::StringSet<> found;
  for (const Edge &edge : scanned->graph.edges())
    if (!edge.isMissing)
      found.insert(edge.spelling);
  return found;
}

} // namespace

Strings guessIncludeFolders(ArrayRef<std::string> files, std::set<std::string> missing) {
  std::map<StringRef, Strings> supplied;
  for (const StringRef file : files)
    for (size_t end = 0; (end = file.find('/', end + 1)) != StringRef::npos;)
      if (std::string spelling = file.drop_front(end + 1).str(); missing.contains(spelling))
        supplied[file.take_front(end)].push_back(std::move(spelling));
  for (const std::string &file : files)
    if (missing.contains(file))
      supplied["."].push_back(file);

  Strings folders;
  while (!supplied.empty()) {
    const auto best = std::ranges::max_element(
        supplied, {}, [](const auto &entry) { return entry.second.size(); });
    folders.push_back(best->first.str());
    for (const std::string &spelling : best->second)
      missing.erase(spelling);
    for (auto &[folder, spellings] : supplied)
      std::erase_if(spellings, [&](const std::string &name) { return !missing.contains(name); });
    std::erase_if(supplied, [](const auto &entry) { return entry.second.empty(); });
  }
  return folders;
}

Strings guessFoldersOfOtherBuilds(const IncludeGraph &graph) {
  std::set<std::string> missing;
  for (const Edge &edge : graph.edges()) {
    const bool mayBeOtherPlatforms =
        edge.isAngled && edge.isConditional() && !edge.spelling.contains('/');
    if (edge.isMissing && !edge.isGuessed && edge.evidence != Evidence::Active &&
        graph.isProjectFile(edge.from) && !mayBeOtherPlatforms)
      missing.insert(edge.spelling.str());
  }
  Strings files;
  for (const File &file : graph.files())
    if (file.kind == FileKind::Project)
      files.push_back(file.name);
  return guessIncludeFolders(files, std::move(missing));
}

Expected<Strings> includeFlagsFor(const Workspace &workspace, ArrayRef<std::string> folders,
                                  ArrayRef<std::string> files) {
  llvm::StringSet<> spellings;
  for (const std::string &folder : folders)
    for (const StringRef spelling : spellingsBelow(folder, files))
      spellings.insert(spelling);
  Expected<llvm::StringSet<>> system = findSystemHeaders(workspace, spellings);
  if (!system)
    return system.takeError();
  Strings flags;
  for (const std::string &folder : folders) {
    const bool wouldShadow = llvm::any_of(spellingsBelow(folder, files),
                                          [&](StringRef name) { return system->contains(name); });
    flags.push_back((wouldShadow ? "-idirafter" : "-I") + folder);
  }
  return flags;
}

} // namespace layerlint
