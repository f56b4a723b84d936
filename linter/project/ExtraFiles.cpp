#include "project/ExtraFiles.h"

#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {
namespace {

bool isBuildOutput(const Project &project, StringRef path) {
  const BuildInputs &build = project.buildInputs();
  const std::string real = project.snapshot().realPath(path);
  return StringRef(project.workspace().nameOf(path).value_or("")).starts_with(BuildPrefix) ||
         llvm::is_contained(build.databases, real) || llvm::is_contained(build.flagFiles, real) ||
         baseName(path) == "layerlint-targets.json";
}

bool isConfigOrBaseline(const Project &project, StringRef path) {
  const std::string real = project.snapshot().realPath(path);
  return path == project.options().config || real == project.baselinePath() ||
         llvm::is_contained(project.config().filesRead, real);
}

/// The folders of Doxygen output that hold extra files, and of which git tracks nothing.
Strings generatedDocs(const Project &project) {
  Strings folders;
  for (const Rule &rule : project.config().rules) {
    const auto *drift = std::get_if<DriftOptions>(&rule.options);
    for (const LocatedText &maps : drift ? ArrayRef(drift->maps) : ArrayRef<LocatedText>()) {
      const size_t wildcard = maps.text.find_first_of("*?{");
      std::string folder = project.workspace().resolve(
          wildcard == std::string::npos ? maps.text
                                        : folderOf(maps.text.substr(0, wildcard)).str());
      if (llvm::any_of(project.revision().extraFiles,
                       [&](StringRef path) { return pathBelow(folder, path); }) &&
          llvm::expectedToOptional(project.workspace().git()->trackedPaths(folder)) == Strings())
        folders.push_back(std::move(folder));
    }
  }
  return folders;
}

} // namespace

Strings filesToHide(const Project &project) {
  const Strings &extra = project.revision().extraFiles;
  const std::string &config = project.options().config;
  const bool isConfigInGit =
      pathBelow(project.repositoryFolder(), config) && !llvm::is_contained(extra, config);
  const Strings docs = generatedDocs(project);
  Strings hidden;
  for (const std::string &path : extra)
    if (llvm::none_of(docs, [&](StringRef folder) { return pathBelow(folder, path); }) &&
        !isBuildOutput(project, path) && (isConfigInGit || !isConfigOrBaseline(project, path)))
      hidden.push_back(path);
  return hidden;
}

} // namespace layerlint
