#include "drift/read/DoxygenRunBuilder.h"

#include "support/Limits.h"
#include "support/Paths.h"

#include <cassert>

namespace layerlint {

DoxygenRunBuilder::DoxygenRunBuilder(const Workspace &workspace, const IncludeGraph &graph,
                                     const DoxygenSettings *settings)
    : workspace(workspace), graph(graph), settings(settings) {
  for (const File &file : graph.files())
    add({.name = file.name,
         .path = file.path,
         .state = file.scanned && !file.isMissing ? FileState::Scanned : FileState::Unscanned});
  if (settings) {
    run.limits = settings->graphLimits;
    run.mayExpandMacros = settings->expandsMacros;
  }
}

DocFileId DoxygenRunBuilder::add(DocFile file) {
  const auto id = DocFileId(run.files.size());
  assert((id < graph.files().size() || file.state != FileState::Scanned) &&
         "only a file of the graph can be scanned");
  const std::string extension = extensionOf(file.path).lower();
  file.isParsed = isParsedByDefault(extension) ||
                  (settings && llvm::is_contained(settings->mappedExtensions, extension));
  if (!file.path.empty())
    byBaseName[baseName(file.path).lower()].push_back(id);
  run.files.push_back(std::move(file));
  return id;
}

ArrayRef<DocFileId> DoxygenRunBuilder::withBaseName(StringRef path) const {
  const auto found = byBaseName.find(baseName(path).lower());
  return found == byBaseName.end() ? ArrayRef<DocFileId>() : found->second;
}

DocFileId DoxygenRunBuilder::atPath(StringRef path) const {
  for (const DocFileId id : withBaseName(path))
    if (run.files[id].path == path)
      return id;
  return NoId;
}

bool DoxygenRunBuilder::isRuledOut(DocFileId id) const {
  return settings && settings->isInputComplete && id < graph.files().size() &&
         !run.files[id].isSubject && !settings->reads(graph.file(id).path);
}

std::string DoxygenRunBuilder::nameOfPath(StringRef path) const {
  return relativePath(workspace.root(), path);
}

std::string DoxygenRunBuilder::sourceText(FileId id) const {
  return llvm::expectedToOptional(
             workspace.snapshot().readText(graph.file(id).path, limits::SourceBytes))
      .value_or("");
}

void DoxygenRunBuilder::addUndecided(const IncludeMap &map, unsigned line, const Twine &cause,
                                     const Twine &help) {
  run.undecided.push_back({nameOfPath(map.path), line, cause.str(), help.str()});
}

DoxygenRun buildRun(const Workspace &workspace, const IncludeGraph &graph,
                    const DoxygenSettings *settings, std::vector<IncludeMap> maps) {
  DoxygenRunBuilder builder(workspace, graph, settings);
  resolveSubjects(builder, std::move(maps));
  resolvePages(builder);
  keepFilesThatMayReturn(builder);
  assignDocStatus(builder);
  for (const FileId id : graph.fileIds()) {
    const DocFile &file = builder.run.files[id];
    if (file.state == FileState::Scanned && file.status != DocStatus::NotInInput) {
      lookUpIncludes(builder, id);
      findDoxygenQuirks(builder, id);
    }
  }
  checkThatSearchWorked(builder);
  return std::move(builder.run);
}

} // namespace layerlint
