#include "drift/Catalog.h"

#include "support/Encoding.h"
#include "support/Paths.h"

namespace layerlint {

Catalog::Catalog(const DriftRequest &request, const DoxygenSettings *settings)
    : request(request), settings(settings) {
  for (const File &file : request.graph.files())
    add({.name = file.name,
         .path = toUtf8(file.path),
         .presence = file.scanned ? Presence::Scanned : Presence::Unread});
}

DocId Catalog::add(DocFile file) {
  const auto id = DocId(files.size());
  if (!file.path.empty())
    byBaseName[baseName(file.path).lower()].push_back(id);
  files.push_back(std::move(file));
  return id;
}

ArrayRef<DocId> Catalog::withBaseName(StringRef path) const {
  const auto found = byBaseName.find(baseName(path).lower());
  return found == byBaseName.end() ? ArrayRef<DocId>() : found->second;
}

DocId Catalog::atPath(StringRef path) const {
  for (const DocId id : withBaseName(path))
    if (files[id].path == path)
      return id;
  return NoId;
}

bool Catalog::isRuledOut(DocId id) const {
  return settings && settings->isComplete && id < request.graph.files().size() &&
         !files[id].isSubject && !settings->reads(request.graph.file(id).path);
}

bool Catalog::isParsed(DocId id) const {
  const std::string extension = extensionOf(files[id].path).lower();
  return isParsedByDefault(extension) ||
         (settings && llvm::is_contained(settings->mappedExtensions, extension));
}

bool Catalog::isBlamable(DocId id) const {
  return id < request.graph.files().size() && request.graph.isBlamable(id);
}

std::string Catalog::nameOfPath(StringRef path) const {
  return toUtf8(relativePath(request.workspace.root(), path));
}

void Catalog::leaveUndecided(const IncludeMap &map, unsigned line, const Twine &cause,
                             const Twine &help) {
  undecided.push_back({nameOfPath(map.path), line, cause.str(), help.str()});
}

} // namespace layerlint
