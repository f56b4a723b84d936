// A documented file that is not on the disk was not necessarily deleted. The build may generate it,
// or it may belong to a submodule that is not checked out.
#include "drift/read/DoxygenRunBuilder.h"

#include "drift/read/formats/PageName.h"
#include "support/Limits.h"
#include "support/Paths.h"
#include "workspace/Git.h"

#include <llvm/ADT/BitVector.h>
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

/// Whether a file has a name that Qt, flex, bison, protoc or the Arduino tools give their output.
bool isNamedByGenerator(StringRef name) {
  const StringRef stem = name.drop_back(extensionOf(name).size());
  return stem.starts_with("moc_") || stem.starts_with("qrc_") ||
         llvm::is_contained<StringRef>({".yy", ".tab", ".pb", ".ino"}, extensionOf(stem));
}

/// Tells which of the files that the docs show, and the disk lacks, may still belong to the
/// project.
class AbsentFileCheck {
public:
  AbsentFileCheck(const DoxygenRunBuilder &builder, ArrayRef<DocFileId> absent)
      : builder(builder), workspace(builder.workspace) {
    const std::optional<Git> git = Git::around(workspace.root());
    submodules = absentSubmodules(workspace, git ? git->top() : workspace.root());
    if (git)
      askWhichAreIgnored(*git, absent);
    collectExternalIncludes(builder.graph);
  }

  bool mayStillBelong(const DocFile &file) const {
    if (isNamedByGenerator(baseName(file.path)) || isStillIncluded(file.path) ||
        ignored.contains(absolutePathOf(file)))
      return true;
    if (!isAbsolute(file.path)) // The docs do not say in which folder it was.
      return !submodules.empty();
    return llvm::any_of(
               submodules,
               [&](StringRef folder) { return pathBelow(folder, file.path).has_value(); }) ||
           isInBuildFolder(file) || hasTemplate(file.path);
  }

private:
  /// An unbuilt file borrows its flags, so it often fails to find a header that the project has.
  /// Such a line does not show that the header is generated: it may just have moved.
  void collectExternalIncludes(const IncludeGraph &graph) {
    llvm::StringMap<SmallVector<StringRef, 1>> projectFiles;
    for (const File &file : graph.files())
      if (file.kind == FileKind::Project)
        projectFiles[baseName(file.name)].push_back(file.name);
    for (const Edge &edge : graph.edges()) {
      const StringRef name = baseName(edge.spelling);
      auto fits = [&](StringRef file) { return endsWithPath(file, edge.spelling); };
      if (graph.file(edge.to).kind != FileKind::Project &&
          (edge.evidence == Evidence::Active || !edge.isMissing ||
           llvm::none_of(projectFiles.lookup(name), fits)))
        externalIncludes[name].push_back(&edge);
    }
  }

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
    // check-ignore refuses literal pathspecs, and fails if none of the paths is ignored.
    const std::string output =
        llvm::expectedToOptional(
            git.run({"--no-literal-pathspecs", "check-ignore", "--no-index", "--stdin", "-z"},
                    input))
            .value_or("");
    for (const StringRef path : splitRecords(output))
      ignored.insert(path);
    if (ignored.contains(scanned->path))
      ignored.clear();
  }

  /// Whether the code still has an include that fits the path, and whose header is missing or in a
  /// build folder. If the path is only an end, it may also be that of an external header.
  bool isStillIncluded(StringRef path) const {
    const auto found = externalIncludes.find(baseName(path));
    return found != externalIncludes.end() && llvm::any_of(found->second, [&](const Edge *edge) {
             const StringRef spelling = withoutDotFolders(edge->spelling);
             return (endsWithPath(path, spelling) || endsWithPath(spelling, path)) &&
                    (edge->isMissing || !isAbsolute(path) ||
                     builder.graph.file(edge->to).name.starts_with(BuildPrefix));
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

  const DoxygenRunBuilder &builder;
  const Workspace &workspace;
  Strings submodules;
  llvm::StringSet<> ignored;
  /// The includes that do not lead to a file of the project, by the base name that they spell.
  llvm::StringMap<std::vector<const Edge *>> externalIncludes;
};

} // namespace

void keepFilesThatMayReturn(DoxygenRunBuilder &builder) {
  std::vector<DocFile> &files = builder.run.files;
  std::vector<DocFileId> absent;
  for (const auto &[id, file] : llvm::enumerate(files))
    if (file.state == FileState::Deleted)
      absent.push_back(DocFileId(id));
  if (absent.empty())
    return;
  const AbsentFileCheck check(builder, absent);
  llvm::BitVector isKept(files.size());
  for (const DocFileId id : absent)
    isKept[id] = check.mayStillBelong(files[id]);
  // What a generated file includes is often generated with it, as bison's `location.hh` is.
  for (const ResolvedMap &map : builder.run.maps)
    if (isKept[map.subjectFile()] && map.direction == Direction::Includes)
      for (const DocFileId id : map.files)
        if (id != NoId && files[id].state == FileState::Deleted)
          files[id].state = FileState::Unscanned;
  for (const unsigned id : isKept.set_bits())
    files[id].state = FileState::Unscanned;
}

} // namespace layerlint
