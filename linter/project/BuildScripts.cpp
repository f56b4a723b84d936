#include "project/BuildScripts.h"

#include "project/BuildFiles.h"
#include "support/FileTypes.h"
#include "support/Limits.h"
#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {
namespace {

/// Build files mention these only to install them.
bool isDocumentation(StringRef path) {
  return llvm::is_contained<StringRef>({".md", ".rst", ".adoc"}, extensionOf(path)) ||
         baseName(path).starts_with("README") || baseName(path).starts_with("LICENSE");
}

} // namespace

std::optional<std::string> changedInputOfBuild(const Project &project, const Change &change) {
  Strings candidates;
  for (const PathChange &changed : change.paths())
    if (changed.after.kind == GitObject::Kind::File && !isCFamilyFile(changed.path) &&
        !isDocumentation(changed.path))
      candidates.push_back(changed.path);
  const std::optional<Git> &git = project.workspace().git();
  if (candidates.empty() || !git)
    return std::nullopt;

  for (const std::string &script :
       llvm::expectedToOptional(git->trackedPaths(git->top())).value_or(Strings())) {
    if (!isBuildFile(script))
      continue;
    const StringRef text =
        llvm::expectedToOptional(project.snapshot().read(script, limits::SourceBytes)).value_or("");
    for (const std::string &path : candidates)
      if (text.contains(baseName(path)))
        return relativePath(project.workspace().root(), path);
  }
  return std::nullopt;
}

} // namespace layerlint
