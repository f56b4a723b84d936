// Imitates how Doxygen finds the file of an `#include` line: beside the includer, then in
// INCLUDE_PATH, then among all documented files by the end of their paths.
#include "drift/read/DoxygenRunBuilder.h"

#include "drift/read/formats/PageName.h"
#include "support/Paths.h"

#include <algorithm>

namespace layerlint {
namespace {

/// Looks up `#include` lines as Doxygen does, to tell where it finds the same file as Clang.
class IncludeResolver {
public:
  explicit IncludeResolver(const DoxygenRunBuilder &builder)
      : builder(builder), files(builder.run.files), settings(builder.settings) {}

  IncludeLookup lookUp(EdgeId id) const {
    const Edge &edge = builder.graph.edge(id);
    IncludeLookup lookup{.edge = id};
    std::string spelling = edge.spelling.str();
    std::ranges::replace(spelling, '\\', '/');
    const ArrayRef<DocFileId> namesakes = builder.withBaseName(spelling);
    if (namesakes.empty())
      return lookup;
    const StringRef target = files[edge.to].path;
    const std::string beside = tidyPath(joinPath(folderOf(files[edge.from].path), spelling));
    const std::string wanted = beside == target || exists(beside) ? beside : tidyPath(spelling);
    const std::string searched = wanted == beside ? beside : searchIncludePath(spelling);

    bool isCertain = target.ends_with(wanted) && (searched.empty() || searched == target) &&
                     !isConfusedByStripping(namesakes);
    for (const DocFileId namesake : namesakes) {
      const DocFile &file = files[namesake];
      if (!hasUnknownFolder(file) && file.path != searched && file.path != beside &&
          !StringRef(file.path).ends_with_insensitive(wanted))
        continue;
      if (file.status != DocStatus::NotInInput)
        lookup.candidates.push_back(namesake);
      else if (mayMakeAmbiguous(namesake, edge.to))
        isCertain = false;
    }
    lookup.isBesideIncluder = beside == target;
    lookup.agreesWithClang =
        isCertain && lookup.candidates.size() == 1 && lookup.candidates.front() == edge.to;
    return lookup;
  }

private:
  /// Whether only the maps know the file, and they do not say where in the project it lies.
  bool hasUnknownFolder(const DocFile &file) const {
    return file.state != FileState::Scanned && !pathBelow(builder.workspace.root(), file.path);
  }

  bool exists(StringRef path) const {
    return builder.workspace.snapshot().kindOf(path) == EntryKind::File;
  }

  /// Returns an empty string if no folder of INCLUDE_PATH has the file.
  std::string searchIncludePath(StringRef spelling) const {
    if (settings)
      for (const std::string &folder : settings->includePath)
        if (std::string path = tidyPath(joinPath(folder, spelling)); exists(path))
          return path;
    return "";
  }

  /// Whether Doxygen may have read `other`, which no map names, and so have found two files with
  /// the base name of `target`. If it had, the page of `target` would be named after its path below
  /// the folder that holds both.
  bool mayMakeAmbiguous(DocFileId other, DocFileId target) const {
    if (builder.isRuledOut(other))
      return false;
    const DocFile &file = files[target];
    if (file.page.empty() || shortNameNumber(file.page) || isHashedName(file.page))
      return true;
    const StringRef commonFolder = StringRef(file.path).drop_back(
        std::min(file.path.size(), decodePageName(file.page).size()));
    return StringRef(files[other].path).starts_with(commonFolder);
  }

  /// To choose among files of one base name, Doxygen compares their paths after removing
  /// STRIP_FROM_INC_PATH. What is left may match none of them, or all.
  bool isConfusedByStripping(ArrayRef<DocFileId> namesakes) const {
    return settings && settings->stripsIncludePaths &&
           llvm::count_if(namesakes, [&](DocFileId id) {
             return files[id].status != DocStatus::NotInInput;
           }) > 1;
  }

  const DoxygenRunBuilder &builder;
  const std::vector<DocFile> &files;
  const DoxygenSettings *settings;
};

} // namespace

void lookUpIncludes(DoxygenRunBuilder &builder, FileId id) {
  const IncludeResolver resolver(builder);
  for (const EdgeId edge : builder.graph.edgesFrom(id))
    if (builder.graph.edge(edge).kind == EdgeKind::Include)
      builder.run.files[id].lookups.push_back(resolver.lookUp(edge));
}

// Doxygen 1.7.3, for one, does not search the documented files for a header. Its pages show those
// includes without a link, but its image maps just omit them, as if they were new.
void checkThatSearchWorked(DoxygenRunBuilder &builder) {
  std::vector<DocFile> &files = builder.run.files;
  size_t omitted = 0;
  for (const ResolvedMap &map : builder.run.maps) {
    if (!map.omitsUnlinked)
      return;
    if (map.direction != Direction::Includes)
      continue;
    for (const IncludeLookup &lookup : files[map.subjectFile()].lookups) {
      if (!lookup.agreesWithClang || lookup.isBesideIncluder)
        continue;
      if (llvm::is_contained(map.files, lookup.candidates.front()))
        return;
      ++omitted;
    }
  }
  // One or two omissions are more likely to be new includes.
  if (omitted > 2)
    for (DocFile &file : files)
      for (IncludeLookup &lookup : file.lookups)
        lookup.agreesWithClang = lookup.agreesWithClang && lookup.isBesideIncluder;
}

} // namespace layerlint
