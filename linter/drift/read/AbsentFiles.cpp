// A documented file that is not on the disk was not necessarily deleted. The build may generate it,
// or it may belong to a submodule that is not checked out.
#include "drift/read/RunBuilder.h"

#include "drift/read/formats/PageName.h"
#include "support/Limits.h"
#include "support/Paths.h"
#include "workspace/Git.h"

#include <llvm/ADT/StringExtras.h>

namespace layerlint {
namespace {

/// The folders that `.gitmodules` names, and that are missing or empty.
Strings absentSubmodules(const Workspace &workspace, StringRef top) {
  const Snapshot &snapshot = workspace.snapshot();
  const std::string text =
      llvm::expectedToOptional(snapshot.readText(joinPath(top, ".gitmodules"), limits::ConfigBytes))
          .value_or("");
  Strings folders;
  for (const StringRef line : llvm::split(text, '\n')) {
    const auto [key, value] = line.split('=');
    if (key.trim() != "path")
      continue;
    std::string folder = tidyPath(joinPath(top, value.trim().trim('"')));
    const auto entries = llvm::expectedToOptional(snapshot.list(folder));
    if (!entries || entries->empty())
      folders.push_back(std::move(folder));
  }
  return folders;
}

/// Tells which of the files that the docs show, and the disk lacks, may still belong to the
/// project.
class AbsentFileCheck {
public:
  AbsentFileCheck(const RunBuilder &builder, ArrayRef<DocFileId> absent)
      : builder(builder), workspace(builder.workspace) {
    const std::optional<Git> git = Git::around(workspace.root());
    submodules = absentSubmodules(workspace, git ? git->top() : workspace.root());
    if (git)
      askWhichAreIgnored(*git, absent);
    for (const Edge &edge : builder.graph.edges()) {
      const File &target = builder.graph.file(edge.to);
      if (target.kind == FileKind::Outside || target.name.starts_with(BuildPrefix))
        externalSpellings[baseName(edge.spelling)].insert(withoutDotFolders(edge.spelling));
    }
  }

  bool mayStillBelong(const DocFile &file) const {
    if (isStillIncluded(file.path) || ignored.contains(absolutePathOf(file)))
      return true;
    if (!isAbsolute(file.path)) // The docs do not say in which folder it was.
      return !submodules.empty();
    return llvm::any_of(
               submodules,
               [&](StringRef folder) { return pathBelow(folder, file.path).has_value(); }) ||
           isInBuildFolder(file) || hasTemplate(file.path);
  }

private:
  std::string absolutePathOf(const DocFile &file) const {
    return joinPath(workspace.root(), file.path);
  }

  /// Projects have git ignore what they generate. But if git also ignores a file that was scanned,
  /// the whole project lies in an ignored folder, and the answer says nothing.
  void askWhichAreIgnored(const Git &git, ArrayRef<DocFileId> absent) {
    const auto *scanned = llvm::find_if(
        builder.graph.files(), [](const File &file) { return file.kind == FileKind::Project; });
    if (scanned == builder.graph.files().end())
      return;
    std::string input = scanned->path + '\0';
    for (const DocFileId id : absent)
      if (const std::string path = absolutePathOf(builder.run.files[id]);
          pathBelow(git.top(), path))
        input += path + '\0';
    // git fails if it ignores none of them.
    const std::string output =
        llvm::expectedToOptional(git.run({"check-ignore", "--no-index", "--stdin", "-z"}, input))
            .value_or("");
    for (const StringRef path : splitRecords(output))
      ignored.insert(path);
    if (ignored.contains(scanned->path))
      ignored.clear();
  }

  /// Whether the code still has an include that fits the path and finds no file of the project.
  bool isStillIncluded(StringRef path) const {
    const auto found = externalSpellings.find(baseName(path));
    return found != externalSpellings.end() &&
           llvm::any_of(found->second.keys(), [&](StringRef spelling) {
             return endsWithPath(path, spelling) || endsWithPath(spelling, path);
           });
  }

  /// Also true below a missing folder that is named like a build folder, such as `build-debug`.
  bool isInBuildFolder(const DocFile &file) const {
    const std::string top = StringRef(file.name).split('/').first.lower();
    const bool isNamedLikeBuild = llvm::is_contained(llvm::split(file.name, '/'), "CMakeFiles") ||
                                  llvm::getToken(top, "-_.").first == "build";
    return !workspace.buildFolderOf(folderOf(file.path)).empty() ||
           (isNamedLikeBuild &&
            workspace.snapshot().kindOf(folderOf(file.path)) != EntryKind::Folder);
  }

  /// Whether there is a file such as `config.h.in`, from which the build makes `config.h`.
  bool hasTemplate(const std::string &path) const {
    return llvm::any_of(ArrayRef<const char *>{".in", ".cmake"}, [&](const char *suffix) {
      return workspace.snapshot().kindOf(path + suffix) == EntryKind::File;
    });
  }

  const RunBuilder &builder;
  const Workspace &workspace;
  Strings submodules;
  llvm::StringSet<> ignored;
  /// By base name, the spellings of the headers that are not found, external, or in a build folder.
  llvm::StringMap<llvm::StringSet<>> externalSpellings;
};

} // namespace

void keepFilesThatMayReturn(RunBuilder &builder) {
  std::vector<DocFile> &files = builder.run.files;
  std::vector<DocFileId> absent;
  for (const auto &[id, file] : llvm::enumerate(files))
    if (file.state == FileState::Deleted)
      absent.push_back(DocFileId(id));
  if (absent.empty())
    return;
  const AbsentFileCheck check(builder, absent);
  for (const DocFileId id : absent)
    if (check.mayStillBelong(files[id]))
      files[id].state = FileState::Unscanned;
}

} // namespace layerlint
