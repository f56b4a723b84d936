#include "lsp/Documents.h"

#include "support/Encoding.h"
#include "support/Limits.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <llvm/Support/ConvertUTF.h>

namespace layerlint::lsp {
namespace {

size_t utf16Length(StringRef text) {
  SmallVector<llvm::UTF16, 128> units;
  llvm::convertUTF8ToUTF16String(toUtf8(text), units);
  return units.size();
}

json::Object positionOf(unsigned line, size_t character) {
  return json::Object{{"line", line}, {"character", character}};
}

} // namespace

std::optional<std::string> Documents::pathOf(StringRef uri) {
  const std::optional<std::string> path = pathOfUri(uri);
  if (!path)
    return std::nullopt;

  const Snapshot disk;
  std::string real = disk.realPath(*path);
  const std::string tidy = tidyPath(*path);
  for (StringRef folder = tidy; real != *path; folder = folderOf(folder)) {
    if (const std::string target = disk.realPath(folder);
        target != folder && disk.kindAt(target) == EntryKind::Folder)
      linkedFolders[target] = folder;
    if (!hasParent(folder))
      break;
  }
  return real;
}

std::string Documents::uriOf(StringRef path) const {
  if (const Document *document = latest(path))
    return document->uri;
  std::string spelled = path.str();
  for (const auto &[real, linked] : linkedFolders)
    if (const std::optional<StringRef> below = pathBelow(real, path))
      spelled = joinPath(linked, *below);
  return uriOfPath(spelled);
}

void Documents::set(Document document) {
  close(document.uri);
  // A lone CR ends a line for the editor and the compiler alike.
  for (size_t at = 0; (at = document.text.find('\r', at)) != std::string::npos; ++at)
    if (document.text[at + 1] != '\n')
      document.text[at] = '\n';
  const Document &stored = byUri.try_emplace(document.uri, document).first->second;
  byPath[stored.path] = &stored;
}

void Documents::close(const std::string &uri) {
  const auto closed = byUri.extract(uri);
  if (closed.empty() || latest(closed.mapped().path) != &closed.mapped())
    return;
  byPath.erase(closed.mapped().path);
  for (const auto &[other, document] : byUri)
    byPath.try_emplace(document.path, &document);
}

bool Document::isSaved() const {
  const Snapshot disk;
  return llvm::expectedToOptional(disk.read(path, limits::SourceBytes)) == StringRef(text);
}

UnsavedFiles Documents::unsaved() const {
  UnsavedFiles files;
  for (const auto &[path, document] : byPath)
    if (!document->isSaved())
      files[path] = document->text;
  return files;
}

json::Value toJSON(const Range &range) {
  return json::Object{{"start", positionOf(range.line, range.start)},
                      {"end", positionOf(range.line, range.end)}};
}

Range rangeInLine(StringRef lineText, unsigned line, unsigned column, unsigned length) {
  const size_t start = length == 0 ? 0 : std::max(column, 1U) - 1;
  return {std::max(line, 1U) - 1, utf16Length(lineText.take_front(start)),
          utf16Length(length == 0 ? lineText : lineText.take_front(start + length))};
}

json::Object positionAt(StringRef text, size_t offset) {
  const StringRef before = text.take_front(offset);
  return positionOf(lineAt(text, offset) - 1, utf16Length(before.substr(before.rfind('\n') + 1)));
}

} // namespace layerlint::lsp
